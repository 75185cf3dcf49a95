import type { JSX } from "react";
import {
  byBeamsFigure,
  byShareFigure,
  byStepFigure,
  reliabilityFigure,
} from "../../lib/divergence/experiment/figures/charts.ts";
import { isCompared, type Slice } from "../../lib/divergence/experiment/figures/experiment.ts";
import { saysSomething } from "../../lib/divergence/experiment/figures/reading.ts";
import { type Measure, MEASURE_NAMES } from "../../lib/divergence/experiment/measures.ts";
import { QUALITY_MEASURES } from "../../lib/site/links/divergence-link.ts";
import { chooseResults, useDivergence } from "../../lib/site/stores/divergence/divergence.ts";
import { Segmented } from "../controls/Choices.tsx";
import { Panel } from "../figure/Panel.tsx";
import { ExperimentTable } from "./ExperimentTable.tsx";

const ROW = "grid grid-cols-[repeat(auto-fit,minmax(min(100%,22rem),1fr))] gap-x-9";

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

function Quality({ slice }: { slice: Slice }): JSX.Element {
  const measure = useDivergence(({ view }) => view.measure);
  const options = QUALITY_MEASURES.map((one) => [one, MEASURE_NAMES[one]] as const);
  return (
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
  );
}

/** A chart, and the measures that it reads. */
type Chart = [measures: readonly Measure[], chart: JSX.Element];

function chartsOf(slice: Slice): Chart[] {
  const byStep: Chart = [["confidence", "referenceConfidence"], <ByStep key="step" slice={slice} />];
  if (slice.experiment.kind !== "sweep") {
    return [
      [["infEce"], <Panel key="reliability" figure={reliabilityFigure(slice)} />],
      [["degeneration"], <Panel key="beams" figure={byBeamsFigure(slice)} />],
      byStep,
    ];
  }
  return [
    [QUALITY_MEASURES, <Quality key="quality" slice={slice} />],
    [
      ["degeneration"],
      <Panel key="share" figure={byShareFigure(slice, "degeneration", "Does it repeat itself more?")} />,
    ],
    byStep,
  ];
}

/** The charts in which something is beyond the noise. The others, and the table, wait behind "Every measure". */
export function ExperimentCharts({ slice, label }: { slice: Slice; label: string }): JSX.Element {
  const charts = chartsOf(slice);
  const [telling, quiet] = [true, false].map((tells) =>
    charts.filter(([measures]) => saysSomething(slice, measures) === tells).map(([, chart]) => chart),
  );
  return (
    <>
      {telling.length > 0 ? (
        <div className={ROW}>{telling}</div>
      ) : (
        <p className="font-serif text-[15px]">No chart shows a difference beyond the noise.</p>
      )}
      <details className="min-w-0" open={!isCompared(slice.experiment) || undefined}>
        <summary className="cursor-pointer text-sm text-muted hover:text-text">Every measure</summary>
        <div className="mt-3 grid grid-cols-1 gap-4">
          <ExperimentTable slice={slice} label={label} />
          {quiet.length > 0 && <div className={ROW}>{quiet}</div>}
        </div>
      </details>
    </>
  );
}
