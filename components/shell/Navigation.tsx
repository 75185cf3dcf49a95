import { type JSX, type MouseEvent, useEffect } from "react";
import { siteUrl } from "../../lib/site/fetch.ts";

const PAGES = {
  "": "Sentence",
  "corpus/": "Corpus",
  "divergence/": "Divergence",
  "gallery/": "Gallery",
  "method/": "Method",
};

export type PagePath = keyof typeof PAGES;

/** However the page is left: by a help link, say. */
function rememberView(): void {
  // An embed has no navigation to come back from.
  if (document.documentElement.hasAttribute("data-embed")) return;
  try {
    sessionStorage.setItem(`errata ${location.pathname}`, location.hash);
  } catch {
    // With storage blocked, Back still returns to it.
  }
}

/** A page opens as it was left, so that a look at the method does not cost the user their sentence. */
function carryView({ currentTarget: link }: MouseEvent<HTMLAnchorElement>): void {
  rememberView();
  try {
    link.hash = sessionStorage.getItem(`errata ${link.pathname}`) ?? "";
  } catch {
    // As above.
  }
}

export function Navigation({ current }: { current?: PagePath }): JSX.Element {
  useEffect(() => {
    addEventListener("pagehide", rememberView);
    return () => removeEventListener("pagehide", rememberView);
  }, []);
  return (
    <nav aria-label="Pages" className="mr-auto flex gap-4 text-[13px] max-sm:order-1 max-sm:w-full sm:ml-5 sm:text-sm">
      {Object.entries(PAGES).map(([path, name]) => (
        <a
          key={path}
          href={siteUrl(path)}
          onClick={carryView}
          aria-current={path === current ? "page" : undefined}
          className="py-1 text-muted decoration-noisy decoration-2 underline-offset-[6px] hover:text-text aria-[current]:text-text aria-[current]:underline"
        >
          {name}
        </a>
      ))}
    </nav>
  );
}
