import type { JSX } from "react";
import { Icon } from "../controls/Icon.tsx";
import { THEME_KEY } from "./first-paint.ts";

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(THEME_KEY, dataset.theme);
  } catch {
    // With storage blocked, the choice lasts until the page is left.
  }
}

export function ThemeButton(): JSX.Element {
  return (
    <button className="icon-button" aria-label="Switch between light and dark" onClick={switchTheme}>
      <Icon name="theme" />
    </button>
  );
}
