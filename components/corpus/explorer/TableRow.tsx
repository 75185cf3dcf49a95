import { type JSX, memo } from "react";
import { analysisAddress } from "../../../lib/site/links/row-link.ts";
import { groupTitle } from "../../../lib/study/groups.ts";
import type { ListedRow } from "../../../lib/study/rows/explorer/listed-row.ts";
import type { ShownStudy } from "../../../lib/study/shown.ts";
import { SmallCurve } from "../../charts/SmallCurve.tsx";

/** All rows are as high, so that the table knows where each lies without drawing it. */
export const ROW_HEIGHT = 56;
export const WIDE_ONLY = "max-md:hidden";

/** As a proofreader marks it. */
function Marked({ row: { excerpt, kind, cleanText } }: { row: ListedRow }): JSX.Element {
  const note = { replaced: cleanText, missing: cleanText, extra: "extra", moved: "moved" }[kind];
  return (
    <>
      {excerpt.before}
      {kind === "missing" ? (
        <span className="font-sans text-[1.4em] leading-0 font-bold text-noisy">‸</span>
      ) : (
        <span className="proof-mark underline-offset-2">{excerpt.wrong}</span>
      )}
      <sup className={`ml-0.5 italic ${note === cleanText ? "text-clean" : "text-muted"}`}>{note}</sup>
      {kind === "missing" && " "}
      {excerpt.after}
    </>
  );
}

interface Props {
  /** Undefined until it comes from the Worker. */
  row: ListedRow | undefined;
  index: number;
  study: ShownStudy;
  hasDamage: boolean;
  focusable: boolean;
}

export const TableRow = memo(function TableRow({ row, index, study, hasDamage, focusable }: Props): JSX.Element {
  const style = { height: ROW_HEIGHT };
  if (!row) return <tr aria-hidden style={style} className="border-b border-rule" />;
  const { line, noisy, type, replacement, certainty, noisySubwords, robustnessHeads, distance, control, damage } = row;
  const small = "block truncate text-xs text-muted";
  return (
    <tr aria-rowindex={index + 2} style={style} className="border-b border-rule hover:bg-panel">
      <td className={`text-xs text-muted ${WIDE_ONLY}`}>{line}</td>
      <td>
        {/* A new tab, so that this one keeps its rows and its place. */}
        <a
          href={analysisAddress(study, row)}
          target="_blank"
          title={noisy}
          tabIndex={focusable ? 0 : -1}
          className="line-clamp-3 pr-2 font-serif text-[13.5px] leading-[17px] -outline-offset-1 [overflow-wrap:anywhere] md:line-clamp-2 md:py-0.5 md:text-[15px] md:leading-5"
        >
          <Marked row={row} />
        </a>
      </td>
      <td className={WIDE_ONLY}>
        <span className="block truncate text-xs" title={replacement}>
          {replacement}
        </span>
        <span className={small}>
          {groupTitle(type)}, {certainty}
        </span>
      </td>
      <td className={WIDE_ONLY}>{noisySubwords}</td>
      <td className="max-lg:hidden">
        <span className="line-clamp-3 text-xs text-muted [word-spacing:0.25em]">
          {robustnessHeads.map((head) => head ?? "–").join(" ")}
        </span>
      </td>
      <td>
        <SmallCurve distance={distance} control={control} />
      </td>
      <td className="text-right">
        {distance.at(-1)!.toFixed(2)}
        {damage !== undefined && <span className={`${small} md:hidden`}>{damage.toFixed(2)} nats</span>}
      </td>
      <td className={`text-right ${WIDE_ONLY}`}>
        {control?.at(-1)!.toFixed(2)}
        <span className={`${small} -mb-4 h-4`} title={row.controlText ?? undefined}>
          {control && row.controlText}
        </span>
      </td>
      {hasDamage && <td className={`text-right ${WIDE_ONLY}`}>{damage?.toFixed(2)}</td>}
    </tr>
  );
});
