import { Fragment, type JSX } from "react";
import { sourceName } from "../../lib/figures/study-names.ts";
import type { ScoreRow } from "../../lib/figures/study-scores.ts";
import { fixed } from "../../lib/figures/values.ts";
import { METRIC_NAMES, METRICS } from "../../lib/metrics/scores.ts";

const DETAIL = "block text-[11px] font-normal text-muted sm:whitespace-nowrap";

function Row({ row }: { row: ScoreRow }): JSX.Element {
  const { source, sentences, changed } = row;
  return (
    <tr className="h-13 align-baseline">
      <th scope="row" className="text-left font-normal">
        {sourceName(source)}
        {sentences && (
          <span className={DETAIL}>
            in {changed?.toLocaleString("en")} of {sentences.toLocaleString("en")}
          </span>
        )}
      </th>
      {METRICS.map((metric) => {
        const { clean, noisy, difference, low, high } = row[metric];
        return (
          <Fragment key={metric}>
            <td>{clean.toFixed(1)}</td>
            <td>{noisy.toFixed(1)}</td>
            <td className="font-semibold">
              {fixed(difference, 2)}
              {low !== undefined && high !== undefined && (
                <span className={DETAIL}>
                  {fixed(low, 2)} to {fixed(high, 2)}
                </span>
              )}
            </td>
          </Fragment>
        );
      })}
    </tr>
  );
}

/** BLEU and chrF on clean and noisy sources, and their difference. */
export function ScoreTable({ caption, rows }: { caption: string; rows: readonly ScoreRow[] }): JSX.Element {
  return (
    <table className="data-table mb-3 table-fixed text-right max-sm:text-xs [&_:is(td,th)]:pr-0!">
      <caption className="caption-bottom pt-1.5 text-left text-xs text-muted [overflow-wrap:anywhere]">
        {caption}
      </caption>
      <thead>
        <tr className="align-bottom">
          <th scope="col" className="w-[22%] text-left">
            Errors
          </th>
          {METRICS.map((metric) => (
            <Fragment key={metric}>
              <th scope="col" className="w-[12%]">
                <span className="block">{METRIC_NAMES[metric]}</span> <span className="text-clean">clean</span>
              </th>
              <th scope="col" className="w-[11%] text-noisy" aria-label={`${METRIC_NAMES[metric]} noisy`}>
                noisy
              </th>
              <th scope="col" aria-label={`${METRIC_NAMES[metric]} difference`}>
                Δ
              </th>
            </Fragment>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row key={row.source} row={row} />
        ))}
      </tbody>
    </table>
  );
}
