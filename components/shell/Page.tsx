"use client";

import { type JSX, type ReactNode, useEffect } from "react";
import { siteUrl } from "../../lib/site/fetch.ts";
import { followPlainLink } from "../../lib/site/stores/plain-link.ts";
import { FailedDownloads } from "./FailedDownloads.tsx";
import { Navigation, type PagePath } from "./Navigation.tsx";
import { Notices } from "./Notices.tsx";
import { ThemeButton } from "./ThemeButton.tsx";

interface Props {
  /** Left out for a page that the navigation does not list. */
  path?: PagePath;
  /** Stands at the right of the header. */
  tools?: ReactNode;
  children: ReactNode;
}

/** Each of these reads its own link. */
const WITH_VIEW: (PagePath | undefined)[] = ["", "corpus/", "divergence/"];

/** In an embed, what has the class `chrome` is hidden. */
export function Page({ path, tools, children }: Props): JSX.Element {
  useEffect(() => (WITH_VIEW.includes(path) ? undefined : followPlainLink()), [path]);
  return (
    <div className="mx-auto flex min-h-dvh max-w-[100rem] flex-col px-4 sm:px-7">
      <header className="chrome flex flex-wrap items-center gap-x-2 gap-y-2 py-2.5">
        <a href={siteUrl("")} className="font-serif text-2xl font-semibold tracking-tight max-sm:mr-auto">
          Err<span className="proof-mark">a</span>ta
        </a>
        <Navigation current={path} />
        <div className="order-last flex flex-wrap items-center gap-2 empty:hidden sm:gap-x-3 has-[>:only-child]:order-none lg:order-none">
          {tools}
        </div>
        <ThemeButton />
      </header>
      <main className="flex grow flex-col">
        <Notices />
        <FailedDownloads />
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
