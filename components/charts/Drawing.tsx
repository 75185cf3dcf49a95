import type { JSX } from "react";
import { shortened } from "../../lib/base/format.ts";
import type { Figure } from "../../lib/figures/figure.ts";
import { BarMarks } from "./BarMarks.tsx";
import { DumbbellMarks } from "./DumbbellMarks.tsx";
import { HeatmapMarks } from "./HeatmapMarks.tsx";
import { LineMarks } from "./LineMarks.tsx";
import { ScatterMarks } from "./ScatterMarks.tsx";
import { centre, FONT_SIZE, type Geometry, NOTE_HEIGHT, NOTE_WIDTH, textWidth, wordLabel } from "./geometry.ts";
import type { Palette } from "./palette.ts";

interface Props {
  figure: Figure;
  geometry: Geometry;
  palette: Palette;
}

/** Of many steps, only as many are labelled as have this much room. */
const LABEL_ROOM = 22;
const LABEL_GAP = 8;
const FEW_STEPS = 15;

/** Every how many steps a text of `texts` has room. A few names are cut short instead, but no layer's number is. */
function strideFor(figure: Figure, { plot, across }: Geometry, texts: string[]): number {
  const { steps } = figure;
  const areLayers = steps.every(({ state }) => state !== undefined);
  if (!across || (figure.kind === "lines" && figure.spelt) || (!areLayers && steps.length <= FEW_STEPS)) return 1;
  // "emb" is the widest of the layers' labels, and has a free side.
  const widths = texts.slice(areLayers ? 1 : 0).map((text) => textWidth(text) + LABEL_GAP);
  const needed = Math.max(LABEL_ROOM, ...widths);
  return [1, 2, 5, 10].find((count) => (count * plot.width) / steps.length >= needed) ?? 20;
}

function isLabelled({ steps }: Figure, step: number, stride: number): boolean {
  const { minor, state } = steps[step];
  return minor === undefined ? (state ?? step + 1) % stride === 0 : !minor;
}

export function StepAxis({ figure, geometry, palette }: Props): JSX.Element {
  const { plot, place, across } = geometry;
  const bottom = plot.y + plot.height;
  const room = plot.width / figure.steps.length;
  const spelt = figure.kind === "lines" && figure.spelt;
  const labels = figure.steps.map(({ label }) => label);
  const stride = strideFor(figure, geometry, labels);
  return (
    <g fill={palette[spelt ? "text" : "muted"]} textAnchor={across ? "middle" : "end"}>
      {figure.steps.map(({ label }, step) => {
        const { x, y } = centre(place(step, 0));
        return (
          isLabelled(figure, step, stride) && (
            <text key={step} x={across ? x : plot.x - 6} y={across ? bottom + 16 : y + 4}>
              {spelt ? wordLabel(label) : across ? shortened(label, Math.floor((stride * room) / 5.5) + 2) : label}
            </text>
          )
        );
      })}
      {figure.kind === "lines" && across ? (
        figure.notes.length === 0 && (
          <text x={centre(plot).x} y={bottom + 31}>
            {figure.stepsName}
          </text>
        )
      ) : (
        <text x={plot.x - 6} y={plot.y - 6} fontSize={10}>
          layer
        </text>
      )}
    </g>
  );
}

export function Notes({ figure, geometry: { plot, place }, palette }: Props): JSX.Element {
  const start = plot.x + plot.width + (figure.kind === "lines" ? 8 : 0);
  return (
    <g textAnchor="end">
      {figure.notes.map(({ label, values, ink = "text" }, index) => (
        <g key={index} transform={`translate(${start + (index + 1) * NOTE_WIDTH - 2})`} fill={palette[ink]}>
          {label.split(" ").map((word, line, words) => (
            <text key={line} y={plot.y - 6 - 11 * (words.length - 1 - line)} fill={palette.muted} fontSize={10}>
              {word}
            </text>
          ))}
          {values.map((value, step) => (
            <text key={step} y={centre(place(step, 0)).y + 4}>
              {value}
            </text>
          ))}
        </g>
      ))}
    </g>
  );
}

/** Where the steps run across, each note is a line under their labels. */
function NoteLines({ figure, geometry, palette }: Props): JSX.Element[] {
  const { plot, place } = geometry;
  const texts = figure.notes.flatMap(({ label, values }) => (label ? values : []));
  const stride = strideFor(figure, geometry, texts);
  return figure.notes
    .filter(({ label }) => label)
    .map(({ label, values, ink = "text" }, line) => (
      <g
        key={line}
        transform={`translate(0,${plot.y + plot.height + 16 + NOTE_HEIGHT * (line + 1)})`}
        textAnchor="middle"
        fill={palette[ink]}
      >
        <text x={plot.x - 4} textAnchor="end" fill={palette.muted} fontSize={10}>
          {label}
        </text>
        {values.map(
          (value, step) =>
            isLabelled(figure, step, stride) && (
              <text key={step} x={centre(place(step, 0)).x}>
                {wordLabel(value)}
              </text>
            ),
        )}
      </g>
    ));
}

/** A figure's axes and marks. It uses no style sheet, so it is the same on the page and in a file. */
export function Drawing({ figure, geometry, palette }: Props): JSX.Element {
  const props = { geometry, palette };
  if (figure.kind === "dumbbells") {
    return (
      <g fontSize={FONT_SIZE}>
        <DumbbellMarks figure={figure} {...props} />
      </g>
    );
  }
  if (figure.kind === "heatmap" && figure.scatter) {
    return (
      <g fontSize={FONT_SIZE}>
        <ScatterMarks figure={figure} {...props} />
      </g>
    );
  }
  return (
    <g fontSize={FONT_SIZE}>
      {figure.kind === "heatmap" && figure.caption && (
        <text
          x={geometry.plot.x}
          y={12}
          fontSize={12}
          style={{ fontVariantNumeric: "normal" }}
          fontWeight={600}
          fill={palette[figure.caption.ink]}
        >
          {figure.caption.text}
        </text>
      )}
      <StepAxis figure={figure} {...props} />
      {figure.kind === "heatmap" ? (
        <HeatmapMarks figure={figure} {...props} />
      ) : figure.bars ? (
        <BarMarks figure={figure} {...props} />
      ) : (
        <LineMarks figure={figure} {...props} />
      )}
      {geometry.across ? <NoteLines figure={figure} {...props} /> : <Notes figure={figure} {...props} />}
    </g>
  );
}
