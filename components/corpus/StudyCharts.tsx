import type { JSX } from "react";
import { TITLES } from "../../lib/figures/sentence.ts";
import {
  DISTANCE_FORM_NAMES,
  type Overlay,
  PROBE_MEASURE_NAMES,
  studyAgreementFigure,
  studyDistanceFigure,
  studyProbeFigure,
  studyReplacementFigure,
} from "../../lib/figures/study-curves.ts";
import { STUDY_MEASURE_NAMES, studyAttentionFigure, studyHeadFigure } from "../../lib/figures/study-maps.ts";
import { changeCorpusView, useCorpus } from "../../lib/state/corpus.ts";
import { Segmented, Switch } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";

const optionsOf = <T extends string>(names: Record<T, string>): [T, string][] => Object.entries(names) as [T, string][];

export function StudyCharts({ overlay }: { overlay: Overlay }): JSX.Element {
  const view = useCorpus((state) => state.view);
  const { studies, group } = overlay;
  return (
    <div id="results" className="grid grid-cols-1 gap-x-9 md:grid-cols-2 wide:grid-cols-3 [&>section]:pb-5">
      <Panel
        id="probe"
        title={TITLES.probe}
        figure={studyProbeFigure(overlay, view.probe)}
        placeholder="No probe covers this type of error in this study."
        controls={
          <Segmented
            label="Probe measure"
            value={view.probe}
            options={optionsOf(PROBE_MEASURE_NAMES)}
            onChange={(probe) => changeCorpusView({ probe })}
          />
        }
      />
      <Panel
        id="distance"
        figure={studyDistanceFigure(overlay, view.distance)}
        controls={
          <Segmented
            label="Form of the distance"
            value={view.distance}
            options={optionsOf(DISTANCE_FORM_NAMES)}
            onChange={(distance) => changeCorpusView({ distance })}
          />
        }
      />
      <Panel
        id="replacements"
        title="Does the replacement matter?"
        figure={studyReplacementFigure(overlay)}
        placeholder="These errors replace no word."
      />
      <Panel
        id="heads"
        figure={studyHeadFigure(studies[0], group, view.measure)}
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
        figure={studyAttentionFigure(studies[0], group, view.relative)}
        controls={
          <Switch on={view.relative} onChange={(relative) => changeCorpusView({ relative })}>
            Relative to the layer’s average head
          </Switch>
        }
      />
    </div>
  );
}
