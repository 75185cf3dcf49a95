import { type JSX, memo, useMemo } from "react";
import { taskPhrase } from "../../lib/model/task.ts";
import { inTypeOrder, typeTitle } from "../../lib/noise/error-types.ts";
import { comparedDistanceFigure, comparedProbeFigure } from "../../lib/sentence/figures/sentence-compared.ts";
import { distanceFigure, probeFigure, TITLES } from "../../lib/sentence/figures/sentence.ts";
import { variantTitle } from "../../lib/sentence/figures/variants.ts";
import { fittingProbe, whyNoProbe } from "../../lib/sentence/readings.ts";
import { IN_BROWSER } from "../../lib/site/learning/kept-name.ts";
import { changeView, shownAnalysis, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { Select } from "../controls/Choices.tsx";
import { PublishedSwitch } from "../controls/PublishedSwitch.tsx";
import { Panel } from "../figure/Panel.tsx";
import { LearningButton } from "./learning/LearningEntry.tsx";
import { type PanelProps, useFrame, Waiting } from "./panel-frame.tsx";
import { useCorpusFor, usePair, useSubject } from "./use-subject.ts";

export const ProbePanel = memo(function ProbePanel({ number, aligned }: PanelProps): JSX.Element {
  const analysis = useSentence((state) => shownAnalysis(state));
  const wanted = useSentence(({ view }) => view.probe);
  const error = useSubject()?.error;
  const type = analysis && (wanted && Object.hasOwn(analysis.probes, wanted) ? wanted : fittingProbe(analysis, error));
  const pair = usePair();
  const figure = useMemo(() => {
    if (!analysis || !type) return null;
    const both = pair && comparedProbeFigure(pair, type);
    if (both) return both;
    const alone = probeFigure(analysis, error, type);
    return pair
      ? { ...alone, reading: `Only ${variantTitle(analysis.model.id)} has this probe. ${alone.reading}` }
      : alone;
  }, [analysis, error, pair, type]);
  const options = inTypeOrder(Object.keys(analysis?.probes ?? {})).map((probe) => [probe, typeTitle(probe)] as const);
  const { id, source, target } = analysis?.model ?? {};
  const untrained = source && target && (
    <div className="grid justify-items-center gap-3">
      <p className="[overflow-wrap:anywhere]">
        No probes are trained for {id}, {taskPhrase({ source, target })}.
      </p>
      {number && <LearningButton primary label="Train probes" />}
    </div>
  );
  const isOwn = useSentence(({ view }) => view.probes === IN_BROWSER);
  return (
    <Panel
      {...{ id: "probe", number, figure, title: TITLES.probe, frame: useFrame(aligned, 0) }}
      placeholder={
        error && options.length > 0 ? (
          <div className="grid justify-items-center gap-3">
            <p>{whyNoProbe(error)} You can still choose one.</p>
            {number && error.type !== "other" && <LearningButton label="Train probes" />}
          </div>
        ) : (
          untrained || <Waiting />
        )
      }
      controls={
        options.length > 0 && (
          <>
            <Select
              label="Probe"
              value={type ?? ""}
              options={type ? options : [["", "none fits"], ...options]}
              onChange={(probe) => changeView({ probe: probe || undefined })}
            />
            {number && <LearningButton label={isOwn ? "Your probes" : undefined} />}
          </>
        )
      }
    />
  );
});

function ControlField(): JSX.Element {
  const control = useSentence(({ view }) => view.control);
  return (
    <input
      aria-label="A control word of your own"
      title="A word that would be grammatical in the error’s place"
      placeholder="Add a control"
      value={control ?? ""}
      maxLength={60}
      spellCheck={false}
      autoCorrect="off"
      autoCapitalize="off"
      onChange={({ target }) => changeView({ control: target.value || undefined }, "replace")}
      className="button w-28 min-w-0 placeholder:text-muted"
    />
  );
}

export const DistancePanel = memo(function DistancePanel({ number, aligned }: PanelProps): JSX.Element {
  const subject = useSubject();
  const corpus = useCorpusFor(subject);
  const pair = usePair();
  const published = useSentence(({ view }) => view.published);
  const hasControl = useSentence(({ view }) => view.control !== undefined);
  const figure = useMemo(() => {
    if (pair) return comparedDistanceFigure(pair);
    const band = corpus ? { name: corpus.study.corpus.name, result: corpus.study.results[corpus.group] } : undefined;
    return subject && distanceFigure(subject, band);
  }, [subject, pair, corpus]);
  return (
    <Panel
      {...{ id: "distance", number, figure, title: TITLES.distance, frame: useFrame(aligned, 0) }}
      placeholder={<Waiting />}
      controls={
        <>
          <PublishedSwitch on={published} onChange={(on) => changeView({ published: on })} />
          {(hasControl || (subject && subject.error.kind !== "moved")) && <ControlField />}
        </>
      }
    />
  );
});
