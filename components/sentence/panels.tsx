import { type JSX, memo, useCallback, useMemo } from "react";
import { isMasked } from "../../lib/analysis/mask.ts";
import {
  differenceMap,
  type ReadDifference,
  readAttentionDifference,
  readHeadDifference,
} from "../../lib/figures/difference.ts";
import type { Heatmap } from "../../lib/figures/figure.ts";
import { comparedDistanceFigure, comparedProbeFigure, idsOf } from "../../lib/figures/sentence-compared.ts";
import { attentionFigure, headFigure } from "../../lib/figures/sentence-heads.ts";
import { distanceFigure, probeFigure, type Subject, TITLES } from "../../lib/figures/sentence.ts";
import { studyAttentionFigure, studyHeadFigure } from "../../lib/figures/study-maps.ts";
import { mapPair, variantTitle } from "../../lib/figures/variants.ts";
import { languageName } from "../../lib/format.ts";
import { ERROR_NAMES, type ProbeType } from "../../lib/noise/error-types.ts";
import { fittingProbe, HEAD_MEASURES, MEASURE_NAMES } from "../../lib/sentence/readings.ts";
import { selectHead, toggleMask } from "../../lib/state/sentence-actions.ts";
import { changeView, useSentence } from "../../lib/state/sentence.ts";
import { type Frame, rowHeightFor } from "../charts/geometry.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import type { Toggles } from "../figure/Cursor.tsx";
import { Panel } from "../figure/Panel.tsx";
import { useCorpusFor, usePair, useSubject } from "./use-subject.ts";

interface Props {
  /** Left out, the panel stands alone: it has no number, and lines up with no other. */
  number?: number;
  /** Whether the four panels stand in one row. */
  aligned?: boolean;
}

/** Side by side, a layer is at one height in every chart. Heads start a row lower, since the embedding has none. */
function useFrame(aligned: boolean | undefined, firstState: 0 | 1): Omit<Frame, "width"> {
  const layers = useSentence(({ analysis }) => analysis?.model.layers ?? 0);
  // A comparison has two rows of charts. Of its labels, only words need the usual room.
  const isLow = useSentence(({ compared }) => compared !== null);
  const labelRoom = useSentence(({ view }) => (isLow && view.attention === "tags" ? 38 : 64));
  const rowHeight = isLow ? 21 : rowHeightFor(layers);
  return { rowHeight, top: aligned ? labelRoom + firstState * rowHeight : undefined };
}

function Waiting(): JSX.Element {
  const text = useSentence(({ analysis, problem, failure }) =>
    failure
      ? "The model is not running."
      : problem
        ? "Nothing to measure yet."
        : analysis
          ? "This needs an error to follow."
          : "The model is on its way…",
  );
  return <p>{text}</p>;
}

export const ProbePanel = memo(function ProbePanel({ number, aligned }: Props): JSX.Element {
  const analysis = useSentence((state) => state.analysis);
  const wanted = useSentence(({ view }) => view.probe);
  const error = useSubject()?.error;
  const type = analysis && (wanted && wanted in analysis.probes ? wanted : fittingProbe(analysis, error));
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
  const options = (Object.keys(analysis?.probes ?? {}) as ProbeType[]).map(
    (probe) => [probe, ERROR_NAMES[probe]] as const,
  );
  const { id, source, target } = analysis?.model ?? {};
  const untrained = source && target && (
    <p>
      No probes are trained for {id}, {languageName(source)} to {languageName(target)}. Train them with{" "}
      <code>errata probe train</code>.
    </p>
  );
  return (
    <Panel
      {...{ id: "probe", number, figure, title: TITLES.probe, frame: useFrame(aligned, 0) }}
      placeholder={untrained || <Waiting />}
      controls={
        type && <Segmented label="Probe" value={type} options={options} onChange={(probe) => changeView({ probe })} />
      }
    />
  );
});

export const DistancePanel = memo(function DistancePanel({ number, aligned }: Props): JSX.Element {
  const subject = useSubject();
  const corpus = useCorpusFor(subject);
  const pair = usePair();
  const figure = useMemo(() => {
    if (pair) return comparedDistanceFigure(pair);
    const band = corpus ? { name: corpus.study.corpus.name, result: corpus.study.results[corpus.group] } : undefined;
    return subject && distanceFigure(subject, band);
  }, [subject, pair, corpus]);
  return (
    <Panel
      {...{ id: "distance", number, figure, title: TITLES.distance, frame: useFrame(aligned, 0) }}
      placeholder={<Waiting />}
    />
  );
});

/** `corpus` is given where its means are to take the sentence's place. */
type DrawMap = (subject: Subject, corpus: ReturnType<typeof useCorpusFor>) => Heatmap;

/** The subject's map or, in a comparison, both variants' and their difference. */
function useMap(
  draw: DrawMap,
  read: ReadDifference,
): { figure: Heatmap | null; hasStudy: boolean; showsMean: boolean } {
  const [subject, pair] = [useSubject(), usePair()];
  const [corpus, comparedCorpus] = [useCorpusFor(subject), useCorpusFor(pair?.[1])];
  const hasStudy = corpus !== null && (!pair || comparedCorpus !== null);
  const showsMean = useSentence(({ view }) => view.corpusMean) && hasStudy;
  const figure = useMemo(() => {
    const drawSide = (each: Subject, side: number): Heatmap =>
      draw(each, showsMean ? [corpus, comparedCorpus][side] : null);
    return pair ? differenceMap(mapPair(pair, drawSide), idsOf(pair), read) : subject && drawSide(subject, 0);
  }, [subject, pair, corpus, comparedCorpus, showsMean, draw, read]);
  return { figure, hasStudy, showsMean };
}

export const HeadPanel = memo(function HeadPanel({ number, aligned }: Props): JSX.Element {
  const measure = useSentence(({ view }) => view.measure);
  const selected = useSentence(({ view }) => view.head);
  const mask = useSentence(({ view }) => view.mask);
  const draw = useCallback<DrawMap>(
    (subject, corpus) =>
      corpus
        ? studyHeadFigure(corpus.study, corpus.group, measure, subject.analysis.mask)
        : headFigure(subject, measure, selected),
    [measure, selected],
  );
  const { figure } = useMap(draw, readHeadDifference);
  const toggles: Toggles = {
    isPressed: ({ step, column }) => isMasked(mask, step + 1, column + 1),
    press: ({ step, column }, shift) => (shift ? selectHead : toggleMask)({ layer: step + 1, head: column + 1 }),
  };
  const options = HEAD_MEASURES.map((option) => [option, MEASURE_NAMES[option]] as const);
  return (
    <Panel
      {...{ id: "heads", number, figure, toggles, title: TITLES.heads, frame: useFrame(aligned, 1) }}
      placeholder={<Waiting />}
      controls={
        <Segmented
          label="Measure"
          value={measure}
          options={options}
          onChange={(option) => changeView({ measure: option })}
        />
      }
    />
  );
});

const ATTENTION_OPTIONS = [
  ["tags", "by part of speech"],
  ["words", "by word"],
] as const;

export const AttentionPanel = memo(function AttentionPanel({ number, aligned }: Props): JSX.Element {
  const by = useSentence(({ view }) => view.attention);
  const selected = useSentence(({ view }) => view.head);
  const draw = useCallback<DrawMap>(
    (subject, corpus) =>
      corpus ? studyAttentionFigure(corpus.study, corpus.group, false) : attentionFigure(subject, by, selected),
    [by, selected],
  );
  const { figure, hasStudy, showsMean } = useMap(draw, readAttentionDifference);
  return (
    <Panel
      {...{ id: "attention", number, figure, title: TITLES.attention, frame: useFrame(aligned, 1) }}
      placeholder={<Waiting />}
      controls={
        <>
          {hasStudy && (
            <Switch on={showsMean} onChange={(corpusMean) => changeView({ corpusMean })}>
              Corpus mean
            </Switch>
          )}
          {!showsMean && (
            <Segmented
              label="Attention"
              value={by}
              options={ATTENTION_OPTIONS}
              onChange={(attention) => changeView({ attention })}
            />
          )}
        </>
      }
    />
  );
});
