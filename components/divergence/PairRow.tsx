import { type JSX, memo, type ReactNode } from "react";
import { shortened } from "../../lib/base/format.ts";
import { outcomeOf, type SurveyRow } from "../../lib/divergence/filter/survey.ts";
import { type Reason, REASON_NAMES } from "../../lib/divergence/filter/verdict.ts";
import { isFault } from "../../lib/divergence/judge.ts";
import type { ScoredSide } from "../../lib/divergence/scored-pair.ts";
import { changePair } from "../../lib/site/stores/divergence/divergence.ts";

/** Of a pair that was too long to tag. */
const SHOWN_CHARACTERS = 400;

/** The text as written, with each run of DIV words marked. */
function marked({ text, words, tags }: ScoredSide): ReactNode[] {
  const parts: ReactNode[] = [];
  let [written, end] = [0, 0];
  const upTo = (place: number): string => text.slice(written, (written = place));
  words.forEach((word, index) => {
    const start = text.indexOf(word, end);
    end = start + word.length;
    if (tags[index] !== "DIV") return;
    if (tags[index - 1] !== "DIV") parts.push(upTo(start));
    if (tags[index + 1] === "DIV") return;
    parts.push(
      <mark key={index} className="rounded-xs bg-noisy/18 text-text">
        {upTo(end)}
      </mark>,
    );
  });
  return [...parts, upTo(text.length)];
}

export const PairRow = memo(function PairRow({ row, reason }: { row: SurveyRow; reason: Reason | null }): JSX.Element {
  const { line, source, target, score, fault } = row;
  const outcome = outcomeOf(row);
  const [english, french] = isFault(outcome)
    ? [source, target].map((text) => shortened(text, SHOWN_CHARACTERS))
    : [outcome.source, outcome.target].map(marked);
  function open(): void {
    changePair({ source, target });
    scrollTo({ top: 0 });
  }
  return (
    <tr className="align-baseline">
      <td className="text-muted">{line}</td>
      <td className="w-full">
        <button
          className="grid w-full gap-x-6 text-left font-serif text-[15px] leading-snug [overflow-wrap:anywhere] hover:bg-panel lg:grid-cols-2"
          aria-label={source.trim() || target.trim() ? undefined : "An empty pair"}
          onClick={open}
        >
          <span>{english}</span>
          <span lang="fr" className="italic">
            {french}
          </span>
        </button>
      </td>
      <td>
        <span className={reason ? "font-semibold text-noisy" : ""}>{score?.toFixed(2)}</span>
        <span className="ml-auto block w-18 text-xs whitespace-normal text-muted sm:w-36">
          {fault ?? (reason ? REASON_NAMES[reason] : "kept")}
        </span>
      </td>
    </tr>
  );
});
