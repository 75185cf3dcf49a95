import type { JSX, ReactNode } from "react";
import { bytesOutOf } from "../../lib/base/format.ts";
import type { Progress } from "../../lib/base/progress.ts";
import type { TaskKind } from "../../lib/model/task.ts";
import { useCatalog } from "../../lib/site/client/catalog.ts";

// What every way of getting a model is drawn with.

export const KINDS: Record<TaskKind, string> = {
  translate: "a translator",
  causal: "a decoder-only language model",
  masked: "a masked language model",
};

export const OFFER = "grid w-[28rem] max-w-full grid-cols-1 gap-3 text-left text-sm [overflow-wrap:anywhere]";

/** Where this site's models come from. Null if it adds none. */
export function useHubHost(): string | null {
  return useCatalog(({ catalog }) => catalog!.hub && new URL(catalog!.hub).host);
}

export function Command({ children }: { children: string }): JSX.Element {
  return <code className="block px-2.5 py-1.5 text-xs [overflow-wrap:anywhere] select-all">{children}</code>;
}

export function Actions({ children }: { children: ReactNode }): JSX.Element {
  return <div className="mt-1 flex flex-wrap gap-2 empty:hidden">{children}</div>;
}

export function Problem({ children }: { children: ReactNode }): JSX.Element {
  return (
    <p role="alert" className="rounded-r border-l-[3px] border-noisy bg-panel px-3 py-1.5 [overflow-wrap:anywhere]">
      {children}
    </p>
  );
}

export function LinkIsFor({ name, children }: { name: string; children: ReactNode }): JSX.Element {
  const title = `This link is for ${name}`;
  return (
    <section aria-label={title} className="ruled">
      <div className="mx-auto w-[28rem] max-w-full py-8 sm:py-16">
        <h2 className="heading mb-3 [overflow-wrap:anywhere]">{title}</h2>
        {children}
      </div>
    </section>
  );
}

interface MeterProps {
  label: string;
  /** What is going on, as in "Downloading". */
  stage: string;
  progress: Progress | undefined;
}

export function Meter({ label, stage, progress }: MeterProps): JSX.Element {
  const { done = 0, total = 0, unit } = progress ?? {};
  const count = unit === "bytes" ? bytesOutOf(done, total) : `${done} of ${total}`;
  return (
    <div className="grid grid-cols-1 gap-2">
      <p className="flex justify-between gap-4">
        <span role="status">{stage}…</span>
        <span className="shrink-0 text-muted tabular-nums">{done < total && total > 1 && count}</span>
      </p>
      <progress aria-label={label} value={done} max={total || 1} className="meter w-full" />
    </div>
  );
}
