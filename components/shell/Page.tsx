"use client";

import type { JSX, ReactNode } from "react";
import { siteUrl } from "../../lib/web/site.ts";
import { Notices } from "./Notices.tsx";
import { ThemeButton } from "./ThemeButton.tsx";

const PAGES = { "": "Sentence", "corpus/": "Corpus", "gallery/": "Gallery", "method/": "Method" };

interface Props {
  /** Left out for a page that the navigation does not list. */
  path?: keyof typeof PAGES;
  /** Stands at the right of the header. */
  tools?: ReactNode;
  children: ReactNode;
}

/** In an embed, what has the class `chrome` is hidden. */
export function Page({ path, tools, children }: Props): JSX.Element {
  return (
    <div className="mx-auto flex min-h-dvh max-w-[100rem] flex-col px-4 sm:px-7">
      <header className="chrome flex flex-wrap items-center gap-x-2 gap-y-2 py-2.5">
        <a href={siteUrl("")} className="font-serif text-2xl font-semibold tracking-tight">
          Err<span className="proof-mark">a</span>ta
        </a>
        <nav aria-label="Pages" className="mr-auto ml-1 flex gap-2.5 text-[13px] sm:ml-5 sm:gap-4 sm:text-sm">
          {Object.entries(PAGES).map(([target, name]) => (
            <a
              key={target}
              href={siteUrl(target)}
              aria-current={target === path ? "page" : undefined}
              className="py-1 text-muted decoration-noisy decoration-2 underline-offset-[6px] hover:text-text aria-[current]:text-text aria-[current]:underline"
            >
              {name}
            </a>
          ))}
        </nav>
        <div className="order-last flex flex-wrap items-center gap-2 empty:hidden max-lg:w-full sm:gap-x-3 lg:order-none">
          {tools}
        </div>
        <ThemeButton />
      </header>
      <main className="flex grow flex-col">
        <Notices />
        {children}
      </main>
      <p className="embed-only py-2 text-xs text-muted">
        <button
          className="underline"
          onClick={() => open(location.href.replace(/(?<=[?&#])embed=1&?/g, ""), "_blank", "noopener")}
        >
          Open in Errata
        </button>
      </p>
    </div>
  );
}
