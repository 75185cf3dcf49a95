import type { CSSProperties, JSX } from "react";
import { shortened } from "../../lib/base/format.ts";
import type { ScoredSide } from "../../lib/divergence/scored-pair.ts";

/** A DIV word is underlined too, so that colour is never the only sign. */
export const DIV_STYLE = "underline decoration-noisy decoration-wavy decoration-1 underline-offset-4";
export const CHANGED_STYLE = "border-masked";

/** Light enough at its deepest for text to be read on it. */
export function tint(score: number): CSSProperties {
  return { background: `color-mix(in srgb, var(--noisy) ${Math.round(34 * score ** 2)}%, transparent)` };
}

interface Props {
  name: string;
  language: string;
  side: ScoredSide;
  /** The words that a corruption made DIV. */
  changes?: number[];
}

/** A sentence, with each word's score below it. */
export function ScoredWords({ name, language, side: { words, tags, scores }, changes = [] }: Props): JSX.Element {
  return (
    <div className="flex gap-x-3 max-sm:flex-col">
      <span className="w-10 shrink-0 pt-3 text-xs font-semibold">{name}</span>
      <ol aria-label={`${name} words`} className="flex min-w-0 flex-wrap gap-x-0.5 gap-y-3">
        {words.map((word, index) => (
          <li
            key={index}
            className={`grid min-w-8 gap-0.5 border-t-2 pt-0.5 text-center ${changes.includes(index) ? CHANGED_STYLE : "border-transparent"}`}
          >
            <bdi
              lang={language}
              style={tint(scores[index])}
              className={`rounded px-1.5 pb-0.5 font-serif transition-[background-color] ${words.length > 24 ? "text-lg" : "text-xl sm:text-2xl"} ${tags[index] === "DIV" ? DIV_STYLE : ""}`}
            >
              {shortened(word, 24)}
            </bdi>
            <span
              className={`text-[11px] tabular-nums ${tags[index] === "DIV" ? "font-semibold text-noisy" : "text-muted"}`}
            >
              <span className="sr-only">{`${changes.includes(index) ? "corrupted, " : ""}${tags[index]}, `}</span>
              {scores[index].toFixed(2)}
            </span>
          </li>
        ))}
      </ol>
    </div>
  );
}
