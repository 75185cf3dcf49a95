import { type JSX, memo, useCallback, useMemo } from "react";
import type { Heatmap } from "../../lib/figures/figure.ts";
import { isMasked } from "../../lib/model/mask.ts";
import {
  differenceMap,
  readAttentionDifference,
  type ReadDifference,
  readHeadDifference,
} from "../../lib/sentence/figures/difference.ts";
import { idsOf } from "../../lib/sentence/figures/sentence-compared.ts";
import { attentionFigure, headFigure } from "../../lib/sentence/figures/sentence-heads.ts";
import { type Subject, TITLES } from "../../lib/sentence/figures/sentence.ts";
import { mapPair } from "../../lib/sentence/figures/variants.ts";
import { HEAD_MEASURES, MEASURE_NAMES } from "../../lib/sentence/readings.ts";
import { selectHead, toggleMask } from "../../lib/site/stores/sentence/actions.ts";
import { changeView, useSentence } from "../../lib/site/stores/sentence/sentence.ts";
import { studyAttentionFigure, studyHeadFigure } from "../../lib/study/figures/maps.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import type { Toggles } from "../figure/Cursor.tsx";
import { Panel } from "../figure/Panel.tsx";
import { type PanelProps, useFrame, Waiting } from "./panel-frame.tsx";
import { useCorpusFor, usePair, useSubject } from "./use-subject.ts";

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

export const HeadPanel = memo(function HeadPanel({ number, aligned }: PanelProps): JSX.Element {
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
    label: ({ step, column }) => `Layer ${step + 1}, head ${column + 1}`,
    headAt: ({ step, column }) => ({ layer: step + 1, head: column + 1 }),
    isPressed: ({ step, column }) => isMasked(mask, step + 1, column + 1),
    press: ({ step, column }, shift) => (shift ? selectHead : toggleMask)({ layer: step + 1, head: column + 1 }),
  };
  const options = HEAD_MEASURES.map((option) => [option, MEASURE_NAMES[option].replace(" gain", "")] as const);
  return (
    <Panel
      {...{ id: "heads", number, figure, toggles, title: TITLES.heads, frame: useFrame(aligned, 1, true) }}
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

export const AttentionPanel = memo(function AttentionPanel({ number, aligned }: PanelProps): JSX.Element {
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
