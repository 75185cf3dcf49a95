import type { JSX } from "react";
import { signed } from "../../lib/base/format.ts";
import type { ExperimentResult } from "../../lib/divergence/experiment/experiment-file.ts";
import { inkOf, isCompared, resultIn, type Slice } from "../../lib/divergence/experiment/figures/experiment.ts";
import { measureTable } from "../../lib/divergence/experiment/figures/score-tables.ts";
import { digitsOf, type Measure, MEASURE_NAMES, MEASURES, unitOf } from "../../lib/divergence/experiment/measures.ts";
import { digitsToTell, isClear, rangeText } from "../../lib/divergence/experiment/wording.ts";
import type { Estimate } from "../../lib/maths/bootstrap.ts";
import { siteUrl } from "../../lib/site/fetch.ts";
import { TableMenu } from "../figure/TableMenu.tsx";

const DETAIL = "block text-[11px] whitespace-nowrap";

function Difference({ difference, leastDigits }: { difference: Estimate; leastDigits: number }): JSX.Element {
  const [clear, digits] = [isClear(difference), digitsToTell(difference, leastDigits)];
  return (
    <span className={`${DETAIL} ${clear ? "font-semibold text-text" : "text-muted"}`}>
      {signed(difference.value, digits)} ± {(difference.high - difference.value).toFixed(digits)}
      {clear ? " *" : <span className="sr-only">, within the noise</span>}
    </span>
  );
}

function Cell({ measure, result }: { measure: Measure; result: ExperimentResult }): JSX.Element {
  const [estimate, difference, digits] = [result.measures[measure], result.differences?.[measure], digitsOf(measure)];
  if (!estimate) return <td className="text-muted">none</td>;
  return (
    <td title={`95% interval: ${rangeText(estimate, digits)}`}>
      {estimate.value.toFixed(digits)}
      {difference ? (
        <Difference difference={difference} leastDigits={digits} />
      ) : (
        <span className={`${DETAIL} text-muted`}>{rangeText(estimate, digits)}</span>
      )}
    </td>
  );
}

export function ExperimentTable({ slice, label }: { slice: Slice; label: string }): JSX.Element {
  const { conditions, baseline, training, seeds } = slice.experiment;
  const compared = isCompared(slice.experiment);
  const byChance = seeds > 1 ? "one in twenty" : "more than one in twenty, since one seed hides the training’s noise";
  return (
    <div className="grid min-w-0 gap-1.5">
      <div role="region" aria-label={label} tabIndex={0} className="relative overflow-x-auto [scrollbar-width:thin]">
        <table className="data-table text-right [&_:is(td,th)]:pr-0! [&_:is(td,th)+*]:pl-4">
          <thead>
            <tr className="align-bottom">
              <th scope="col" className="sticky left-0 bg-paper text-left">
                {training ? "Training" : "Model"}
              </th>
              {training && <th scope="col">pairs</th>}
              {MEASURES.map((measure) => (
                <th key={measure} scope="col">
                  {MEASURE_NAMES[measure]}
                  {unitOf(measure) && ",\u00a0%"}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {conditions.map((condition, index) => (
              <tr key={index} className="align-baseline">
                <th
                  scope="row"
                  className="sticky left-0 min-w-36 bg-paper text-left font-normal [overflow-wrap:anywhere] max-sm:text-xs"
                >
                  <span
                    style={{ background: `var(--${inkOf(condition)})` }}
                    className="mr-2 inline-block size-2 rounded-full"
                  />
                  {condition.name}
                  {compared && condition.name === baseline && (
                    <span className={`${DETAIL} pl-4 text-muted`}>the baseline</span>
                  )}
                </th>
                {training && <td className="text-muted">{condition.pairs?.toLocaleString("en")}</td>}
                {MEASURES.map((measure) => (
                  <Cell key={measure} measure={measure} result={resultIn(slice, condition)} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="flex items-start justify-between gap-2">
        <p className="text-xs text-muted">
          <span className="lg:hidden">The table scrolls sideways. </span>
          {compared
            ? `Under a value is its difference from the baseline, or the baseline’s own interval. A difference without * is within the noise, and chance alone marks ${byChance}.`
            : "Under each value is its interval."}{" "}
          <a className="underline underline-offset-2 hover:text-text" href={siteUrl("method/#divergences")}>
            What the measures mean
          </a>
        </p>
        <TableMenu id={slice.experiment.kind} title={label} table={measureTable(slice)} />
      </div>
    </div>
  );
}
