import type { JSX, ReactNode } from "react";
import type { Survey } from "../../lib/divergence/survey.ts";
import type { ScoredSide } from "../../lib/divergence/scored-pair.ts";
import { changePair } from "../../lib/state/divergence.ts";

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

export function MostDivergent({ pairs }: { pairs: Survey["mostDivergent"] }): JSX.Element {
  function open(source: string, target: string): void {
    changePair({ source, target });
    scrollTo({ top: 0 });
  }
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th scope="col">Line</th>
          <th scope="col">Pair; a click opens it above</th>
          <th scope="col">Score</th>
        </tr>
      </thead>
      <tbody>
        {pairs.map(({ line, source, target, score }) => (
          <tr key={line} className="align-baseline">
            <td className="text-muted">{line}</td>
            <td className="w-full">
              <button
                className="grid w-full text-left font-serif text-[15px] leading-snug [overflow-wrap:anywhere] hover:bg-panel"
                onClick={() => open(source.text, target.text)}
              >
                <span>{marked(source)}</span>
                <span lang="fr" className="italic">
                  {marked(target)}
                </span>
              </button>
            </td>
            <td>{score.toFixed(2)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
