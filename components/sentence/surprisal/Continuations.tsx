import { type JSX, useEffect } from "react";
import type { Continuation } from "../../../lib/model/predict/continuation.ts";
import type { Analysis } from "../../../lib/sentence/analysis.ts";
import {
  followContinuations,
  retryContinuations,
  useContinuations,
} from "../../../lib/site/stores/sentence/continuations.ts";
import { useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import { RetryNotice } from "../../shell/Notices.tsx";

/** So many of a sentence's last words lead in to its continuation. */
const LEAD_WORDS = 8;

function Row({
  analysis,
  side,
  made,
}: {
  analysis: Analysis;
  side: "clean" | "noisy";
  made?: Continuation;
}): JSX.Element {
  const isMasked = analysis.mask.length > 0 && (side === "noisy" || analysis.maskBoth);
  const words = side === "clean" ? analysis.cleanWords : analysis.words;
  const lead = words.length > LEAD_WORDS ? `…${analysis[side].slice(words.at(-LEAD_WORDS)!.start)}` : analysis[side];
  return (
    <tr className="align-baseline">
      <th
        scope="row"
        className={`w-12 pr-2 text-left text-xs font-semibold ${side === "clean" ? "text-clean" : "text-noisy"}`}
      >
        {side === "clean" ? "Clean" : "Noisy"} {isMasked && <span className="text-masked">masked</span>}
      </th>
      <td className="py-0.5 font-serif text-[15px] leading-snug [overflow-wrap:anywhere]">
        <span className="text-muted">{lead}</span>
        <span className="continuation font-medium">{made?.text}</span>
        {(!made || made.cut) && <span className="text-muted"> …</span>}
        {made && !made.cut && !made.text.trim() && (
          <span className="ml-2 font-sans text-xs text-muted">It adds no word.</span>
        )}
      </td>
    </tr>
  );
}

export function Continuations(): JSX.Element | null {
  useEffect(followContinuations, []);
  const analysis = useSentence((state) => state.analysis);
  const { continued, failure } = useContinuations();
  if (analysis?.model.kind !== "causal") return null;
  return (
    <section
      id="continuations"
      aria-label="How it goes on"
      aria-busy={!continued && !failure}
      className="ruled grid gap-1"
    >
      <h2 className="heading">
        <span className="mr-2">How does it go on?</span>{" "}
        <span className="inline-block font-sans text-xs font-normal text-muted">
          Its likeliest tokens, on the same line.
        </span>
      </h2>
      <RetryNotice failure={failure} retry={retryContinuations} />
      <table>
        <tbody>
          {(["clean", "noisy"] as const).map((side) => (
            <Row key={side} {...{ analysis, side }} made={continued?.[side]} />
          ))}
        </tbody>
      </table>
    </section>
  );
}
