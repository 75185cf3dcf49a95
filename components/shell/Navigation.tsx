import type { JSX, MouseEvent } from "react";
import { siteUrl } from "../../lib/web/site.ts";

const PAGES = {
  "": "Sentence",
  "corpus/": "Corpus",
  "divergence/": "Divergence",
  "gallery/": "Gallery",
  "method/": "Method",
};

export type PagePath = keyof typeof PAGES;

/** A page opens as it was left, so that a look at the method does not cost the user their sentence. */
function carryView({ currentTarget: link }: MouseEvent<HTMLAnchorElement>): void {
  try {
    sessionStorage.setItem(`errata ${location.pathname}`, location.hash);
    link.hash = sessionStorage.getItem(`errata ${link.pathname}`) ?? "";
  } catch {
    // With storage blocked, Back still returns to it.
  }
}

export function Navigation({ current }: { current?: PagePath }): JSX.Element {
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
