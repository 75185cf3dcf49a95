import { area, line, scaleLinear, scaleLog } from "d3";
import type { JSX } from "react";
import type { Ink, LineChart, Range } from "../../lib/figures/figure.ts";
import { CurvePoint, DASHES } from "./Marks.tsx";
import { ACROSS_TICKS, centre, type Geometry, textWidth } from "./geometry.ts";
import type { Palette } from "./palette.ts";

interface Props {
  figure: LineChart;
  geometry: Geometry;
  palette: Palette;
}

export const BAND_OPACITY = 0.14;
/** Keeps the whiskers of one step apart. */
const DODGE = 12;
/** With less room for a step, its points would hide the lines. */
const POINT_ROOM = 24;

/** No line passes through such a value, so only a point can show it. */
function isAlone(values: (number | null)[], step: number): boolean {
  return (values[step - 1] ?? values[step + 1] ?? null) === null;
}

/** A curve that has no other points still ends in the one that its legend shows. */
function isLast(values: (number | null)[], step: number): boolean {
  return step === values.findLastIndex((value) => value !== null);
}

export function LineMarks({ figure, geometry, palette }: Props): JSX.Element {
  const {
    steps,
    series,
    bands,
    domain,
    valueName,
    lastStepNote,
    logarithmic,
    zeroLine,
    unjoined,
    whiskers = unjoined,
  } = figure;
  const { plot, place, across } = geometry;
  const range = across ? [plot.y + plot.height, plot.y] : [plot.x + 10, plot.x + plot.width - 10];
  const scale = logarithmic ? scaleLog(domain, range).clamp(true) : scaleLinear(domain, range);
  const along = (step: number): number => centre(place(step, 0))[across ? "x" : "y"];
  const point = (value: number, step: number): [number, number] =>
    across ? [along(step), scale(value)] : [scale(value), along(step)];

  const curve = line<number | null>()
    .defined((value) => value !== null)
    .x((value, step) => point(value!, step)[0])
    .y((value, step) => point(value!, step)[1]);
  /** An interval over few words can pass the ends of the axis. */
  const within = (value: number): number => Math.min(Math.max(value, domain[0]), domain[1]);
  const ribbon = area<Range | null>()
    .defined((range) => range !== null)
    .x0((range, step) => point(within(range![0]), step)[0])
    .y0((range, step) => point(within(range![0]), step)[1])
    .x1((range, step) => point(within(range![1]), step)[0])
    .y1((range, step) => point(within(range![1]), step)[1]);
  /** Steps with no order have no ribbon between them. */
  const blocks = (ranges: (Range | null)[]): string =>
    ranges
      .map((ends, step) =>
        ends
          ? `M${place(step, 0).x},${scale(within(ends[0]))}h${place(step, 0).width}V${scale(within(ends[1]))}H${place(step, 0).x}z`
          : "",
      )
      .join("");
  const shade = (ranges: (Range | null)[], ink: Ink): JSX.Element => (
    <path d={unjoined ? blocks(ranges) : (ribbon(ranges) ?? "")} fill={palette[ink]} fillOpacity={BAND_OPACITY} />
  );
  const whisker = (range: Range | null, step: number): string =>
    range ? `M${point(range[0], step)}L${point(range[1], step)}` : "";

  const ticks = across ? ACROSS_TICKS : plot.width < 170 ? 2 : 4;
  const format = logarithmic ? String : scale.tickFormat(ticks);
  const marked = logarithmic ? scale.ticks().filter((tick) => /^(0\.0*)?10*$/.test(String(tick))) : scale.ticks(ticks);
  const last = place(steps.length - 1, 0);
  const dense = across && !whiskers && steps.length > 15 && last.width < POINT_ROOM;
  return (
    <g>
      {marked.map((tick) => (
        <g
          key={tick}
          transform={across ? `translate(${plot.x},${scale(tick)})` : `translate(${scale(tick)},${plot.y})`}
        >
          <path
            d={across ? `M0,0h${plot.width}` : `M0,0v${plot.height}`}
            stroke={palette[zeroLine && tick === 0 ? "muted" : "rule"]}
          />
          <text x={across ? -6 : 0} y={across ? 4 : -6} textAnchor={across ? "end" : "middle"} fill={palette.muted}>
            {format(tick)}
          </text>
        </g>
      ))}
      <text
        x={across ? 0 : centre(plot).x}
        y={plot.y - (across ? 13 : 22)}
        textAnchor={across ? "start" : "middle"}
        fill={palette.muted}
      >
        {valueName}
      </text>
      {lastStepNote && (
        <g fill={palette.muted} fontStyle="italic">
          <path
            d={`M${last.x},${last.y}${across ? `v${last.height}` : `h${last.width}`}`}
            stroke={palette.muted}
            strokeDasharray="2 3"
          />
          <text
            x={across ? Math.min(last.x + 4, geometry.width - textWidth(lastStepNote)) : last.x + last.width - 8}
            y={across ? last.y - 4 : last.y + 13}
            textAnchor={across ? "start" : "end"}
          >
            {lastStepNote}
          </text>
        </g>
      )}
      {bands.map(({ name, ink, ranges }) => (
        <g key={name}>{shade(ranges, ink)}</g>
      ))}
      {series.map(({ ink, dash, round, values, intervals, unshaded }, index) => (
        <g
          key={index}
          stroke={palette[ink]}
          transform={whiskers ? `translate(${DODGE * (index - (series.length - 1) / 2)})` : undefined}
        >
          {whiskers ? (
            <path d={intervals?.map(whisker).join("")} strokeWidth={1.4} />
          ) : (
            intervals && !unshaded && <g stroke="none">{shade(intervals, ink)}</g>
          )}
          {!unjoined && (
            <path
              d={curve(values) ?? ""}
              fill="none"
              strokeWidth={dash === "solid" && !dense ? 2 : 1.4}
              strokeDasharray={DASHES[dash]}
              strokeLinejoin="round"
            />
          )}
          {values.map(
            (value, step) =>
              value !== null &&
              ((!dense && (!figure.interpolated || Boolean(round))) ||
                isAlone(values, step) ||
                isLast(values, step)) && (
                <CurvePoint
                  key={step}
                  at={point(value, step)}
                  large={unjoined && !whiskers}
                  {...{ ink, dash, round, palette }}
                />
              ),
          )}
        </g>
      ))}
    </g>
  );
}
