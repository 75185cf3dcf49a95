import { Fragment, type JSX } from "react";
import { fixed } from "../../lib/figures/values.ts";
import { sourceName } from "../../lib/study/figures/names.ts";
import { SCORE_NAMES, type ScoreName, type ScoreRow } from "../../lib/study/figures/scores.ts";

const DETAIL = "block text-[11px] font-normal text-muted sm:whitespace-nowrap";

function Row({ row, metrics }: { row: ScoreRow; metrics: readonly ScoreName[] }): JSX.Element {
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
      {metrics.map((metric) => {
        const { clean, noisy, difference, low, high } = row[metric]!;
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

interface Props {
  caption: string;
  rows: readonly ScoreRow[];
  /** One or two: a third would not fit on a phone. */
  metrics: readonly ScoreName[];
}

/** Scores on clean and noisy sources, and their difference. */
export function ScoreTable({ caption, rows, metrics }: Props): JSX.Element {
  return (
    <table className="data-table mb-3 table-fixed text-right max-sm:text-xs [&_:is(td,th)]:pr-0!">
      <caption className="caption-bottom pt-1.5 text-left text-xs text-muted [overflow-wrap:anywhere]">
        {caption}
      </caption>
      <colgroup>
        <col className="w-[22%]" />
        {metrics.map((metric) => (
          <Fragment key={metric}>
            <col span={2} className="w-[11.5%]" />
            <col className="w-[16%]" />
          </Fragment>
        ))}
      </colgroup>
      <thead>
        <tr className="align-bottom">
          <th scope="col" rowSpan={2} className="text-left">
            Errors
          </th>
          {metrics.map((metric) => (
            <th key={metric} scope="col" colSpan={3} className="border-0! pb-0! pl-4 text-center text-text!">
              <span className="block border-b border-rule pb-1">{SCORE_NAMES[metric]}</span>
            </th>
          ))}
        </tr>
        <tr>
          {metrics.map((metric) => (
            <Fragment key={metric}>
              <th scope="col" className="text-clean">
                clean
              </th>
              <th scope="col" className="text-noisy">
                noisy
              </th>
              <th scope="col">Δ</th>
            </Fragment>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row key={row.source} row={row} metrics={metrics} />
        ))}
      </tbody>
    </table>
  );
}
