import { scaleLinear, type ScaleLinear } from "d3";
import type { JSX } from "react";
import { percent, shortened } from "../../lib/base/format.ts";
import type { Dumbbell, DumbbellChart, DumbbellPanel, Estimated, Ink } from "../../lib/figures/figure.ts";
import { panelValue } from "../../lib/figures/values.ts";
import { BAND_OPACITY } from "./LineMarks.tsx";
import { CurvePoint } from "./Marks.tsx";
import {
  type Box,
  centre,
  DUMBBELL,
  type DumbbellLayout,
  dumbbellLayout,
  type Geometry,
  textWidth,
} from "./geometry.ts";
import type { Palette } from "./palette.ts";

const { inset: INSET, labelSize: LABEL_SIZE, sizeWidth: SIZE_WIDTH, panelGap: PANEL_GAP } = DUMBBELL;
/** Of the longest answer, and of the numbers. They stand to the left of a panel's axis. */
const [ANSWER_WIDTH, NUMBERS_WIDTH] = [50, 96];
const BAR = 12;

interface Props {
  figure: DumbbellChart;
  geometry: Geometry;
  palette: Palette;
}

/** A compact row has its label above its points, and its numbers below them. */
const lineOf = (row: Box, compact: boolean): number => (compact ? row.y + 33 : centre(row).y);

function Point(props: { at: Estimated; x: (value: number) => number; ink: Ink; palette: Palette }): JSX.Element {
  const { at, x, ink, palette } = props;
  return (
    <>
      {at.interval && (
        <path
          d={`M${x(at.interval[0])},0H${x(at.interval[1])}`}
          stroke={palette[ink]}
          strokeWidth={1.5}
          strokeLinecap="round"
        />
      )}
      <CurvePoint at={[x(at.value), 0]} ink={ink} dash={ink === "noisy" ? "solid" : "dashed"} large palette={palette} />
    </>
  );
}

interface CellProps {
  cell: Dumbbell;
  panel: DumbbellPanel;
  left: number;
  x: ScaleLinear<number, number>;
  layout: DumbbellLayout;
  palette: Palette;
}

/** Both values are printed, since one alone beside a "yes" would be taken for the lead. */
function Cell({ cell, panel, left, x, layout: { compact, stacked }, palette }: CellProps): JSX.Element {
  const { value, against, answer } = cell;
  const isYes = answer === "yes";
  const [size, answerY] = compact ? [11, 19] : [12, stacked ? -3 : 4];
  return (
    <>
      {against && (
        <>
          <path
            d={`M${x(against.value)},0H${x(value)}`}
            stroke={palette[isYes ? "noisy" : "muted"]}
            strokeOpacity={BAND_OPACITY}
            strokeWidth={BAR}
            strokeLinecap="round"
          />
          <Point at={against} ink={panel.againstInk} {...{ x, palette }} />
        </>
      )}
      <Point at={cell} ink="noisy" {...{ x, palette }} />
      <text
        x={left}
        y={answerY}
        fontSize={size}
        fill={palette[isYes ? "text" : "muted"]}
        fontWeight={isYes ? 600 : 400}
      >
        {answer ?? "–"}
      </text>
      <text
        x={left + (stacked ? 0 : ANSWER_WIDTH)}
        y={answerY + (stacked ? size + 2 : 0)}
        fontSize={size}
        fill={palette.muted}
      >
        <tspan fill={palette.noisy}>{panelValue(panel, value)}</tspan>
        {against && (
          <>
            {" vs "}
            <tspan fill={palette[panel.againstInk]}>{panelValue(panel, against.value)}</tspan>
          </>
        )}
      </text>
    </>
  );
}

function PanelMarks({
  figure,
  geometry,
  palette,
  layout,
  index,
}: Props & { layout: DumbbellLayout; index: number }): JSX.Element {
  const { plot, place } = geometry;
  const { compact, stacked, panelWidth: width, titleSize } = layout;
  const [panel, { title, valueName }] = [figure.panels[index], layout.headings[index]];
  const left = layout.start + index * width;
  const [start, right] = compact
    ? [left, left + width - 16]
    : [left + NUMBERS_WIDTH + (stacked ? 0 : ANSWER_WIDTH), left + width - PANEL_GAP];
  const x = scaleLinear(panel.domain, [start, right]).clamp(true);
  const hasPoints = panel.cells.some((cell) => typeof cell !== "string");
  const count = compact || right - start < 135 ? 2 : 4;
  const [low, high] = panel.domain;
  const quarters = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1].filter((tick) => (tick * count) % 1 === 0);
  const ticks = panel.isShare && low >= -1 ? quarters.filter((tick) => tick >= low && tick <= high) : x.ticks(count);
  return (
    <g>
      {title.map((line, row) => (
        <text
          key={line}
          x={left}
          y={DUMBBELL.titleLine * (row + 1)}
          fontSize={titleSize}
          fontWeight={600}
          fill={palette.text}
        >
          {line}
        </text>
      ))}
      {valueName.map((line, row) => (
        <text
          key={line}
          x={left}
          y={DUMBBELL.titleLine * (title.length + 1) + DUMBBELL.nameLine * row}
          fill={palette.muted}
        >
          {line}
        </text>
      ))}
      {hasPoints &&
        ticks.map((tick) => (
          <text
            key={tick}
            x={x(tick)}
            y={plot.y - 7}
            fontSize={10}
            textAnchor={compact && tick === high ? "end" : "middle"}
            fill={palette.muted}
          >
            {panel.isShare && tick !== 0 ? percent(tick) : String(tick).replace("-", "−")}
          </text>
        ))}
      {panel.cells.map((cell, step) => {
        const row = place(step, 0);
        const reach = compact ? 5 : row.height / 2;
        return (
          <g key={step} transform={`translate(0,${lineOf(row, compact)})`}>
            {typeof cell === "string" ? (
              <text x={left} y={4} fill={palette.muted} fontStyle="italic">
                {cell}
              </text>
            ) : (
              <>
                <path
                  d={
                    ticks.map((tick) => `M${x(tick)},${-reach}V${reach}`).join("") +
                    (compact ? `M${left},0H${right}` : "")
                  }
                  stroke={palette.rule}
                  strokeOpacity={0.7}
                />
                <Cell {...{ cell, panel, left, x, layout, palette }} />
              </>
            )}
          </g>
        );
      })}
    </g>
  );
}

/** Panels side by side that share their rows. Each cell is two points, joined by a bar. */
export function DumbbellMarks(props: Props): JSX.Element {
  const { figure, geometry, palette } = props;
  const { steps, sizes, panels } = figure;
  const { plot, place } = geometry;
  const layout = dumbbellLayout(figure, plot.width);
  const { compact, labelWidth } = layout;
  const sizesAt = compact ? plot.width - INSET : INSET + labelWidth + SIZE_WIDTH;
  return (
    <>
      {!compact && (
        <text x={sizesAt} y={plot.y - 7} fontSize={10} textAnchor="end" fill={palette.muted}>
          N
        </text>
      )}
      {steps.map(({ label }, step) => {
        const row = place(step, 0);
        const y = compact ? row.y + 17 : centre(row).y + 4.5;
        const fitting = Math.ceil((label.length * labelWidth) / textWidth(label, LABEL_SIZE));
        return (
          <g key={step}>
            <path d={`M0,${row.y}h${plot.width}`} stroke={palette[step === 0 ? "muted" : "rule"]} strokeOpacity={0.7} />
            <text x={INSET} y={y} fontSize={LABEL_SIZE} fontWeight={500} fill={palette.text}>
              {shortened(label, fitting)}
            </text>
            <text x={sizesAt} y={y} textAnchor="end" fill={palette.muted}>
              {compact && "N = "}
              {sizes[step].toLocaleString("en")}
            </text>
          </g>
        );
      })}
      <path d={`M0,${plot.y + plot.height}h${plot.width}`} stroke={palette.rule} />
      {panels.map((panel, index) => (
        <PanelMarks key={panel.title} {...props} layout={layout} index={index} />
      ))}
    </>
  );
}
