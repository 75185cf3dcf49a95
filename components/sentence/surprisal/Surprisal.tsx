import { type JSX, useMemo } from "react";
import { SURPRISAL_TITLE, surprisalFigure } from "../../../lib/sentence/figures/surprisal.ts";
import { readableWords } from "../../../lib/sentence/readable-words.ts";
import { wordPairs } from "../../../lib/sentence/surprise.ts";
import { readAt } from "../../../lib/site/stores/sentence/actions.ts";
import { awaitsModel, shownAnalysis, useSentence } from "../../../lib/site/stores/sentence/sentence.ts";
import type { Toggles } from "../../figure/Cursor.tsx";
import { Panel, Pending } from "../../figure/Panel.tsx";
import { Waiting } from "../panel-frame.tsx";
import { useSubject } from "../use-subject.ts";
import { Continuations } from "./Continuations.tsx";
import { Expected } from "./Expected.tsx";
import { TraceSwitch } from "./TraceSwitch.tsx";

function SurprisalPanel(): JSX.Element {
  // The last model's analysis stays until this one has loaded.
  const analysis = useSentence((state) => (state.analysis?.surprisal ? shownAnalysis(state) : null));
  const error = useSubject()?.error;
  const figure = useMemo(() => analysis && surprisalFigure(analysis, error), [analysis, error]);
  const pairs = analysis ? wordPairs(analysis) : [];
  const readable = analysis?.errors.flatMap((each) => readableWords(analysis, each)) ?? [];
  const toggles: Toggles = {
    label: ({ step }) => {
      const { word } = pairs[step];
      return word === null ? figure!.steps[step].name : `Read at word ${word + 1}, ${analysis!.words[word].text}`;
    },
    isPressed: ({ step }) => pairs[step].word === error?.word,
    isDisabled: ({ step }) => !readable.includes(pairs[step].word ?? -1),
    press: ({ step }) => readAt(analysis!, pairs[step].word!),
  };
  return (
    <Panel
      {...{ id: "surprisal", number: 6, figure, toggles, title: SURPRISAL_TITLE }}
      placeholder={<Waiting />}
      controls={
        readable.length > 1 && (
          <span className="text-xs text-muted">Click a word after the error, and the charts above follow it.</span>
        )
      }
    />
  );
}

/** What takes the translations' place for a decoder-only model. */
export function Surprisal(): JSX.Element {
  const busy = useSentence((state) => state.busy);
  const outdated = useSentence(awaitsModel);
  return (
    <div className={`grid grid-cols-1 gap-x-7 pb-2 lg:grid-cols-[7fr_5fr] ${outdated ? "opacity-40" : ""}`}>
      <Pending value={busy}>
        <SurprisalPanel />
      </Pending>
      <div className="grid min-w-0 content-start gap-y-3 lg:row-span-4">
        <Expected />
        <Continuations />
        <TraceSwitch />
      </div>
    </div>
  );
}
