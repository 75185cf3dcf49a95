import type { JSX } from "react";
import { MEASURE_NAMES } from "../../lib/experiment/measures.ts";
import { byBeamsFigure, byShareFigure, byStepFigure, reliabilityFigure } from "../../lib/figures/experiment-charts.ts";
import { isCompared, type Slice } from "../../lib/figures/experiment.ts";
import { QUALITY_MEASURES } from "../../lib/state/divergence-link.ts";
import { chooseResults, useDivergence } from "../../lib/state/divergence.ts";
import { Segmented } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";

const ROW = "grid gap-x-9 md:grid-cols-2 md:max-xl:*:last:col-span-2 xl:grid-cols-3";

const CURVES = [
  ["level", "Level"],
  ["change", "Change"],
] as const;

function ByStep({ slice }: { slice: Slice }): JSX.Element {
  const prefix = useDivergence(({ view }) => view.prefix);
  const change = useDivergence(({ view }) => view.change);
  const figure = byStepFigure(slice, prefix, change);
  const options = [
    ["reference", "Given the reference"],
    ["own", "Given its own words"],
  ] as const;
  return (
    <Panel
      title={figure.title}
      figure={figure.steps.length > 0 ? figure : null}
      placeholder="There are too few sentences for a mean at each step."
      controls={
        <>
          <Segmented label="Prefix" value={prefix} {...{ options }} onChange={(prefix) => chooseResults({ prefix })} />
          {isCompared(slice.experiment) && (
            <Segmented
              label="Curves"
              value={change ? "change" : "level"}
              options={CURVES}
              onChange={(curves) => chooseResults({ change: curves === "change" })}
            />
          )}
        </>
      }
    />
  );
}

export function SweepCharts({ slice }: { slice: Slice }): JSX.Element {
  const measure = useDivergence(({ view }) => view.measure);
  const options = QUALITY_MEASURES.map((one) => [one, MEASURE_NAMES[one]] as const);
  return (
    <div className={ROW}>
      <Panel
        figure={byShareFigure(slice, measure, "Does quality fall?")}
        controls={
          <Segmented
            label="Measure"
            value={measure}
            {...{ options }}
            onChange={(measure) => chooseResults({ measure })}
          />
        }
      />
      <Panel figure={byShareFigure(slice, "degeneration", "Does it repeat itself more?")} />
      <ByStep slice={slice} />
    </div>
  );
}

export function SystemCharts({ slice }: { slice: Slice }): JSX.Element {
  return (
    <div className={ROW}>
      <Panel figure={reliabilityFigure(slice)} />
      <Panel figure={byBeamsFigure(slice)} />
      <ByStep slice={slice} />
    </div>
  );
}
