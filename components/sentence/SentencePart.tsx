import type { JSX } from "react";
import type { TaskKind } from "../../lib/model/task.ts";
import { errorCaveat, errorName } from "../../lib/sentence/readings.ts";
import { followError } from "../../lib/site/stores/sentence/actions.ts";
import { useAttack } from "../../lib/site/stores/sentence/attack.ts";
import { modelKind, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Segmented, Select } from "../controls/Choices.tsx";
import { AlignedWords } from "./AlignedWords.tsx";
import { AttackProgress } from "./AttackProgress.tsx";
import { Editor, ExampleMenu } from "./Editor.tsx";
import { ReadingPlace } from "./ReadingPlace.tsx";
import { Status } from "./Status.tsx";
import { useSubject } from "./use-subject.ts";

const MOST_SEGMENTS = 3;

const WATCHED: Record<TaskKind, string> = {
  translate: "a translation model’s encoder",
  causal: "a language model, reading from left to right,",
  masked: "a masked language model",
};

function ErrorPicker(): JSX.Element | null {
  const subject = useSubject();
  if (!subject || subject.analysis.errors.length < 2) return null;
  const { errors } = subject.analysis;
  const Picker = errors.length > MOST_SEGMENTS ? Select : Segmented;
  const names = errors.map(errorName);
  // Equal errors are told apart by their place.
  const nameOf = (index: number): string =>
    names.indexOf(names[index]) === names.lastIndexOf(names[index])
      ? names[index]
      : `${names[index]}, word ${errors[index].word + 1}`;
  return (
    <Picker
      label="Error that the charts follow"
      value={String(errors.indexOf(subject.error) + 1)}
      options={errors.map((_, index) => [String(index + 1), nameOf(index)])}
      onChange={(position) => followError(Number(position))}
    />
  );
}

function Words(): JSX.Element {
  const analysis = useSentence((state) => state.analysis);
  const offers = useSentence((state) => state.offers);
  const problem = useSentence((state) => state.problem);
  const subject = useSubject();
  const isCausal = analysis?.model.kind === "causal";
  const hints = [
    ...(analysis?.hints ?? []),
    subject && errorCaveat(subject.analysis, subject.error),
    offers && "Click a word to replace it, or to correct its tag.",
  ];
  return (
    <div className="flex min-w-0 flex-col justify-between gap-1">
      {analysis && <AlignedWords analysis={analysis} offers={offers} />}
      <div className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1">
        <ErrorPicker />
        {subject && isCausal && <ReadingPlace subject={subject} />}
        <p
          role="status"
          className={
            problem ? "font-serif text-lg text-noisy" : `text-xs text-muted ${isCausal ? "flex-1 basis-64" : ""}`
          }
        >
          {problem ?? hints.filter(Boolean).join(" ")}
        </p>
      </div>
    </div>
  );
}

export function SentencePart(): JSX.Element {
  const watched = useSentence((state) => (state.resolved?.linked ? "the model" : WATCHED[modelKind(state)]));
  const attacking = useAttack(({ running }) => running);
  return (
    <section id="sentence" aria-label="The sentence" className="ruled pb-3.5">
      <header className="mb-2 flex flex-wrap items-baseline justify-between gap-x-2 sm:gap-x-4">
        <h2 className="heading max-sm:flex-1">
          <span className="step-number">1</span>Put an error in a sentence
          <span className="chrome ml-3 hidden text-[14.5px] font-normal text-muted md:inline">
            and watch {watched} deal with it. Nothing you type leaves this browser.
          </span>
        </h2>
        <ExampleMenu className="sm:hidden" />
        <Status />
      </header>
      <div className="grid gap-x-8 gap-y-2 lg:grid-cols-[5fr_7fr]">
        <Editor isOnSentencePage />
        {attacking ? <AttackProgress /> : <Words />}
      </div>
    </section>
  );
}
