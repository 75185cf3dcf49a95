import { siteUrl } from "../../lib/site/fetch.ts";

export const THEME_KEY = "errata-theme";

/**
 * Runs in the head, so that neither the other theme nor an embed's hidden header flashes. It is also the only script
 * that still runs when an export is hosted at the wrong path.
 */
export const FIRST_PAINT_SCRIPT = `{
  const root = document.documentElement;
  const markEmbed = () => root.toggleAttribute("data-embed", /[?&#]embed=1(&|#|$)/.test(location.search + location.hash));
  markEmbed();
  addEventListener("hashchange", markEmbed);
  try { if (localStorage["${THEME_KEY}"]) root.dataset.theme = localStorage["${THEME_KEY}"]; } catch {}
  const base = "${siteUrl("")}";
  addEventListener("load", () => {
    if (!window.next) document.body.textContent = "Errata's scripts did not load. Reload to try again. This site was exported to be hosted at " + base + "; for another path, run errata export with --base.";
  });
}`;
