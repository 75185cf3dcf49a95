import type { JSX } from "react";
import type { Attempt } from "../../lib/noise/morpheus/morpheus.ts";
import { translationSupervisor } from "../../lib/site/client/supervisors.ts";
import { attackReference, stopAttack, useAttack } from "../../lib/site/stores/sentence/attack.ts";
import { useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Loading } from "../shell/WorkerStatus.tsx";

const bleuOf = ({ bleu }: Attempt): string => `BLEU ${bleu.toFixed(1)}`;

/** The MORPHEUS search as it goes. */
export function AttackProgress(): JSX.Element {
  const step = useAttack((state) => state.step);
  const typed = useSentence(({ view }) => attackReference(view));
  const status = translationSupervisor.useStatus();
  const tried = step?.candidates.map((candidate) => ({
    ...candidate.changes.find(({ word }) => word === step.word)!,
    bleu: bleuOf(candidate),
  }));
  return (
    <section aria-label="MORPHEUS" className="grid min-w-0 content-between gap-1 text-xs text-muted">
      <p>
        MORPHEUS tries other forms of each noun, verb and adjective, and keeps those that lower BLEU most, against{" "}
        {typed ? "your reference" : "the clean sentence’s translation"}.
      </p>
      {step && tried && (
        <>
          <p className="font-serif text-lg leading-snug text-text">
            {step.worst.text} <span className="text-muted italic">{step.worst.translation}</span>{" "}
            <span className="font-sans text-xs whitespace-nowrap text-noisy">worst so far, {bleuOf(step.worst)}</span>
          </p>
          <p className="truncate tabular-nums">
            Going {step.direction}, for “{tried[0].original}”:{" "}
            {tried.map(({ replacement, bleu }) => `${replacement} (${bleu})`).join(", ")}
          </p>
        </>
      )}
      <div className="flex items-center gap-3">
        {status.phase === "loading" ? (
          <Loading what="the decoder" progress={status.progress} />
        ) : (
          <progress aria-label="Search" value={step?.done ?? 0} max={step?.total ?? 1} className="meter grow" />
        )}
        <button className="button" onClick={stopAttack}>
          Stop
        </button>
      </div>
    </section>
  );
}
