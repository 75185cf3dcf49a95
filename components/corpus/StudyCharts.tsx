import { type JSX, memo, type ReactNode } from "react";
import type { Figure, Heatmap } from "../../lib/figures/figure.ts";
import {
  differenceMap,
  readAttentionDifference,
  type ReadDifference,
  readHeadDifference,
} from "../../lib/sentence/figures/difference.ts";
import { TITLES } from "../../lib/sentence/figures/sentence.ts";
import { mapPair } from "../../lib/sentence/figures/variants.ts";
import { changeCorpusView, useCorpus } from "../../lib/site/stores/corpus/corpus.ts";
import { comparedReplacementFigure } from "../../lib/study/figures/compared-variants.ts";
import {
  DISTANCE_FORM_NAMES,
  PROBE_MEASURE_NAMES,
  studyAgreementFigure,
  studyDistanceFigure,
  studyProbeFigure,
  studyReplacementFigure,
  usualMeasures,
} from "../../lib/study/figures/curves.ts";
import { STUDY_MEASURE_NAMES, studyAttentionFigure, studyHeadFigure } from "../../lib/study/figures/maps.ts";
import { type Overlay, studyIds } from "../../lib/study/figures/overlay.ts";
import type { Answer } from "../../lib/study/rows/explorer/explorer.ts";
import { drawnReplacements, type Followed, followedCharts } from "../../lib/study/rows/explorer/figures.ts";
import type { ShownStudy } from "../../lib/study/shown.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";
import { FollowNote, useAttentionFilter, useHeadFilter, useReplacementFilter } from "./explorer/chart-filters.tsx";

const optionsOf = <T extends string>(names: Record<T, string>): [T, string][] => Object.entries(names) as [T, string][];

/** The curves first, and then a row for each set of three maps. */
const COMPARED_LAYOUT = "wide:grid-cols-4 [&>:is(#heads,#attention)]:order-1 [&>:is(#heads,#attention)]:col-span-full";

interface Props {
  overlay: Overlay;
  /** The first study has rows, so a click on a chart can select among them. */
  selectable: boolean;
  answer: Answer | null;
}

export const StudyCharts = memo(function StudyCharts({ overlay, selectable, answer }: Props): JSX.Element {
  const view = useCorpus((state) => state.view);
  const { studies, group, pair } = overlay;
  const result = studies[0].results[group];
  const usual = usualMeasures(overlay);
  const { probe = usual.probe, distance = usual.distance, measure } = view;
  const map = (draw: (study: ShownStudy) => Heatmap, read: ReadDifference): Heatmap =>
    pair ? differenceMap(mapPair(pair, draw), studyIds(pair), read) : draw(studies[0]);

  const followed = answer ? followedCharts(overlay, answer, { probe, distance, measure }) : {};
  const filters = selectable && !pair;
  const note = (chart?: Followed<Figure>, hint?: string): ReactNode =>
    selectable && <FollowNote followed={chart} hint={filters ? hint : undefined} />;

  const replacementFigure = pair
    ? comparedReplacementFigure(pair, group)
    : (followed.replacements?.figure ?? studyReplacementFigure(overlay));
  const headFigure =
    followed.heads?.figure ?? map((study) => studyHeadFigure(study, group, measure), readHeadDifference);
  const attentionFigure = map((study) => studyAttentionFigure(study, group, view.relative), readAttentionDifference);
  const drawn = followed.replacements?.figure
    ? drawnReplacements(answer!.replacements, answer!.question.replacement)
    : drawnReplacements(result.replacements);
  const replacementFilter = useReplacementFilter(
    replacementFigure,
    drawn.map(({ name }) => name),
  );
  const [headFilter, attentionFilter] = [useHeadFilter(headFigure), useAttentionFilter(attentionFigure, result)];
  return (
    <div
      id="results"
      className={`grid grid-cols-1 gap-x-9 md:grid-cols-2 [&>section]:pb-5 ${pair ? COMPARED_LAYOUT : "wide:grid-cols-3"}`}
    >
      <Panel
        id="probe"
        title={TITLES.probe}
        figure={followed.probe?.figure ?? studyProbeFigure(overlay, probe)}
        note={note(followed.probe)}
        placeholder={`No ${probe === "calibrated" ? "calibrated " : ""}probe covers this type of error in this study.`}
        controls={
          <Segmented
            label="Probe measure"
            value={probe}
            options={optionsOf(PROBE_MEASURE_NAMES)}
            onChange={(option) => changeCorpusView({ probe: option })}
          />
        }
      />
      <Panel
        id="distance"
        figure={followed.distance?.figure ?? studyDistanceFigure(overlay, distance)}
        note={note(followed.distance)}
        controls={
          <Segmented
            label="Form of the distance"
            value={distance}
            options={optionsOf(DISTANCE_FORM_NAMES)}
            onChange={(option) => changeCorpusView({ distance: option })}
          />
        }
      />
      <Panel
        id="replacements"
        title="Does the replacement matter?"
        figure={replacementFigure}
        note={replacementFigure && note(followed.replacements, "Click a replacement to select its sentences.")}
        placeholder={pair ? "The two studies have no replacement in common." : "These errors replace no word."}
        {...(filters && replacementFilter)}
      />
      <Panel
        id="heads"
        figure={headFigure}
        note={note(followed.heads, "Click a head to select the words whose Robustness Head it is.")}
        controls={
          <Segmented
            label="Measure"
            value={measure}
            options={optionsOf(STUDY_MEASURE_NAMES)}
            onChange={(option) => changeCorpusView({ measure: option })}
          />
        }
        {...(filters && headFilter)}
      />
      <Panel
        id="agreement"
        figure={followed.agreement?.figure ?? studyAgreementFigure(overlay)}
        note={note(followed.agreement)}
      />
      <Panel
        id="attention"
        figure={attentionFigure}
        note={note(followed.attention, "Click a cell to select the words that attend most there.")}
        controls={
          <Switch on={view.relative} onChange={(relative) => changeCorpusView({ relative })}>
            Relative to the layer’s average head
          </Switch>
        }
        {...(filters && attentionFilter)}
      />
    </div>
  );
});
