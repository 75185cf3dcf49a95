import type { JSX } from "react";
import type { Expected as Token } from "../../../lib/sentence/analysis.ts";
import { chance, expectedReading } from "../../../lib/sentence/surprise.ts";
import { useSubject } from "../use-subject.ts";

/** A token that spells no letter would be a blank line. */
function tokenName({ text, lengthens }: Token): string {
  if (lengthens) return `‑${text}`;
  return text.trim() || (text === "" ? "(end)" : text.includes("\n") ? "(new line)" : "(space)");
}

/** The likeliest tokens in the error's place. */
export function Expected(): JSX.Element | null {
  const subject = useSubject();
  if (!subject?.error.expected) return null;
  const { analysis, error } = subject;
  const inkOf = (text: string): string =>
    text === error.cleanText ? "bg-clean" : text === error.noisyText ? "bg-noisy" : "bg-muted/50";
  return (
    <section id="expected" aria-label="What it expected" className="ruled grid gap-1.5">
      <h2 className="heading">What did it expect?</h2>
      <p className="font-serif text-[14.5px] leading-[1.3] break-words">{expectedReading(analysis, error)}</p>
      <ol aria-label="The likeliest tokens" className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3">
        {error.expected!.map((token, index) => (
          <li key={index} className="col-span-full grid grid-cols-subgrid items-center">
            <bdi className="max-w-40 min-w-12 truncate font-serif text-[15px] leading-5">{tokenName(token)}</bdi>
            <span className="h-2 rounded-sm bg-panel">
              <span
                className={`block h-full min-w-px rounded-sm ${inkOf(tokenName(token))}`}
                style={{ width: `${100 * token.probability}%` }}
              />
            </span>
            <span className="text-right text-[11px] text-muted tabular-nums">{chance(token.probability)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
