import type { JSX } from "react";
import { quoted } from "../../../lib/base/format.ts";
import { chance, expectedReading } from "../../../lib/sentence/surprise.ts";
import { useSubject } from "../use-subject.ts";

/** A token that spells no letter would be a blank line. */
function tokenName(text: string): string {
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
        {error.expected!.map(({ text, probability }, index) => (
          <li key={index} title={quoted(text)} className="col-span-full grid grid-cols-subgrid items-center">
            <bdi className="max-w-40 min-w-12 truncate font-serif text-[15px] leading-5">{tokenName(text)}</bdi>
            <span className="h-2 rounded-sm bg-panel">
              <span
                className={`block h-full min-w-px rounded-sm ${inkOf(text.trim())}`}
                style={{ width: `${100 * probability}%` }}
              />
            </span>
            <span className="text-right text-[11px] text-muted tabular-nums">{chance(probability)}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
