import type { JSX } from "react";
import type { Heatmap } from "../../lib/figures/figure.ts";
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
import type { ShownStudy } from "../../lib/study/shown.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";

const optionsOf = <T extends string>(names: Record<T, string>): [T, string][] => Object.entries(names) as [T, string][];

/** The curves first, and then a row for each set of three maps. */
const COMPARED_LAYOUT = "wide:grid-cols-4 [&>:is(#heads,#attention)]:order-1 [&>:is(#heads,#attention)]:col-span-full";

export function StudyCharts({ overlay }: { overlay: Overlay }): JSX.Element {
  const view = useCorpus((state) => state.view);
  const { studies, group, pair } = overlay;
  const usual = usualMeasures(overlay);
  const { probe = usual.probe, distance = usual.distance } = view;
  const map = (draw: (study: ShownStudy) => Heatmap, read: ReadDifference): Heatmap =>
    pair ? differenceMap(mapPair(pair, draw), studyIds(pair), read) : draw(studies[0]);
  return (
    <div
      id="results"
      className={`grid grid-cols-1 gap-x-9 md:grid-cols-2 [&>section]:pb-5 ${pair ? COMPARED_LAYOUT : "wide:grid-cols-3"}`}
    >
      <Panel
        id="probe"
        title={TITLES.probe}
        figure={studyProbeFigure(overlay, probe)}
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
        figure={studyDistanceFigure(overlay, distance)}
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
        figure={pair ? comparedReplacementFigure(pair, group) : studyReplacementFigure(overlay)}
        placeholder={pair ? "The two studies have no replacement in common." : "These errors replace no word."}
      />
      <Panel
        id="heads"
        figure={map((study) => studyHeadFigure(study, group, view.measure), readHeadDifference)}
        controls={
          <Segmented
            label="Measure"
            value={view.measure}
            options={optionsOf(STUDY_MEASURE_NAMES)}
            onChange={(measure) => changeCorpusView({ measure })}
          />
        }
      />
      <Panel id="agreement" figure={studyAgreementFigure(overlay)} />
      <Panel
        id="attention"
        figure={map((study) => studyAttentionFigure(study, group, view.relative), readAttentionDifference)}
        controls={
          <Switch on={view.relative} onChange={(relative) => changeCorpusView({ relative })}>
            Relative to the layer’s average head
          </Switch>
        }
      />
    </div>
  );
}
