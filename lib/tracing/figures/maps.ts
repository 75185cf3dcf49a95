import { quoted } from "../../base/format.ts";
import { type Cell, type Column, type Heatmap, type LegendEntry, type Mark, NOISE_INK } from "../../figures/figure.ts";
import { MARK_NAMES } from "../../figures/values.ts";
import { isMasked, partsOf } from "../../model/mask.ts";
import { layerSteps, roundMax, stateSteps } from "../../sentence/figures/axes.ts";
import { headColumns } from "../../sentence/figures/columns.ts";
import { isWithin } from "../../text/align.ts";
import { isApplied, type Patch } from "../patch.ts";
import { crossAttentionReading, nats, noiseName, targetLabel } from "../readings/damage.ts";
import { foretellingReading, partsReading, patchReading, restored, shareNoise } from "../readings/maps.ts";
import { gridOf, type PartialTrace, type TracedDifference } from "../trace.ts";
import { TRACE_TITLES, traceContext } from "./context.ts";

/** The least that a grid's scale reaches, so that it seldom moves as the grid fills in. */
const LEAST_EFFECT = 0.3;

const named = (symbol: Mark): LegendEntry => ({ symbol, label: MARK_NAMES[symbol] });

function shareContext(trace: PartialTrace): string[] {
  return [
    ...traceContext(trace),
    `Damage: ${nats(trace.damage)} nats; ${noiseName(trace)} moves a share by up to about ${shareNoise(trace).toFixed(3)}`,
  ];
}

export function partColumns(heads: number): Column[] {
  return [...headColumns(heads), { label: "ff", name: "the feed-forward block", divided: true }];
}

/** The trace must have begun this map. */
export function patchFigure(trace: PartialTrace, error?: TracedDifference, applied?: Patch): Heatmap {
  const { words, errors, model } = trace;
  return {
    kind: "heatmap",
    id: "patching",
    title: TRACE_TITLES.patching,
    reading: patchReading(trace),
    context: shareContext(trace),
    steps: stateSteps(model.layers),
    digits: 3,
    columnsName: "word",
    columns: words.map(({ text, tag }, word) => ({
      label: text,
      position: word + 1,
      name: `${quoted(text)} (${tag})`,
      emphasis: errors.some(({ span }) => isWithin(span, word)) ? "noisy" : undefined,
    })),
    cells: trace.patched!.map((row, state) =>
      row.map((left, word): Cell | null =>
        left === null
          ? null
          : {
              value: restored(trace, left),
              marks: isApplied({ state, word }, applied) ? ["patched"] : [],
              details: { "damage left, nats": left },
            },
      ),
    ),
    focus: error?.noisy,
    scale: { name: "share restored", max: 1, ink: "noisy", negativeInk: "compared" },
    notes: [],
    legend: applied && "word" in applied ? [named("patched")] : [],
  };
}

export function partsFigure(trace: PartialTrace, map: "knockouts" | "parts", applied?: Patch): Heatmap {
  const { model, mask, ablation } = trace;
  const isPatch = map === "parts";
  const cells = gridOf(trace, map)!.map((row, index) =>
    partsOf(index + 1, model.heads).map((part, column): Cell | null => {
      const left = row[column];
      if (left === null) return null;
      const marks: Mark[] = isMasked(mask, part.layer, part.head)
        ? ["masked"]
        : isPatch && isApplied(part, applied)
          ? ["patched"]
          : [];
      const value = isPatch ? restored(trace, left) : left / trace.damage - 1;
      return { value, marks, details: { [isPatch ? "damage left, nats" : "damage without it, nats"]: left } };
    }),
  );
  // A block does far more than a head, and would wash the heads out.
  const max = roundMax([LEAST_EFFECT, ...cells.flatMap((row) => row.slice(0, -1).map((cell) => cell?.value))]);
  return {
    kind: "heatmap",
    id: isPatch ? "patched-parts" : "knock-outs",
    title: TRACE_TITLES[map],
    reading: partsReading(trace, map),
    context: [
      ...shareContext(trace),
      ...(isPatch ? [] : [`A knocked-out part gives ${ablation ? "its mean" : "zero"}, in both sentences`]),
    ],
    steps: layerSteps(model.layers),
    digits: 3,
    columnsName: "head",
    columns: partColumns(model.heads),
    cells,
    scale: isPatch
      ? { name: "share restored", max, ink: "noisy", negativeInk: "compared" }
      : { name: "protection, as a share", max, ink: "gain", negativeInk: "loss" },
    notes: [],
    legend: [
      ...(mask.length > 0 ? [named("masked")] : []),
      ...(isPatch && applied && !("word" in applied) ? [named("patched")] : []),
    ],
  };
}

/** The knock-out grid's heads, each against its gain for the error word. `gain` is by layer, then head. */
export function foretellingFigure(trace: PartialTrace, gain: number[][], distanceName: string): Heatmap {
  const grid = partsFigure(trace, "knockouts");
  return {
    ...grid,
    id: "gain-against-protection",
    title: TRACE_TITLES.foretelling,
    reading: foretellingReading(trace, gain),
    context: [...grid.context, `Distance: ${distanceName}`],
    columns: grid.columns.slice(0, -1),
    cells: grid.cells.map((row, layer) =>
      row
        .slice(0, -1)
        .map((cell, head) =>
          cell && !cell.marks?.length ? { value: cell.value, details: { gain: gain[layer][head] } } : null,
        ),
    ),
    scatter: { across: "gain", noise: shareNoise(trace) },
    legend: [{ symbol: "band", ink: NOISE_INK, layers: 1, label: noiseName(trace) }],
  };
}

export function crossAttentionFigure(trace: PartialTrace, error: TracedDifference): Heatmap {
  const { clean, noisy } = error.attention;
  const map = (values: number[][], parts: Pick<Heatmap, "scale" | "caption">): Heatmap => ({
    kind: "heatmap",
    id: "cross-attention",
    title: TRACE_TITLES.reading,
    reading: crossAttentionReading(trace, error),
    context: [...traceContext(trace), "Rows are the decoder’s layers, and a cell is the mean of a layer’s heads"],
    // These layers are the decoder's, so they do not highlight with the encoder's.
    steps: layerSteps(clean.length).map(({ label }) => ({ label, name: `Decoder layer ${label}` })),
    digits: 3,
    columnsName: "target word",
    columns: trace.targetWords.map((word, index) => ({
      label: targetLabel(word, trace),
      name: quoted(targetLabel(word, trace)),
      position: index + 1,
    })),
    cells: values.map((row) => row.map((value) => ({ value }))),
    notes: [],
    legend: [],
    ...parts,
  });
  const scale = {
    name: "cross-attention",
    max: roundMax([0.1, ...clean.flat(), ...noisy.flat()]),
    ink: "attention",
  } as const;
  const changes = noisy.map((row, layer) => row.map((value, word) => value - clean[layer][word]));
  const difference = map(changes, {
    scale: { name: "noisy − clean", max: roundMax([0.1, ...changes.flat()]), ink: "noisy", negativeInk: "clean" },
    caption: { text: "Difference", ink: "text" },
  });
  return {
    ...difference,
    cells: changes.map((row, layer) =>
      row.map((value, word) => ({ value, details: { clean: clean[layer][word], noisy: noisy[layer][word] } })),
    ),
    sides: [
      map(clean, { scale, caption: { text: `Clean: to ${quoted(trace.cleanWords[error.clean].text)}`, ink: "clean" } }),
      map(noisy, { scale, caption: { text: `Noisy: to ${quoted(trace.words[error.noisy].text)}`, ink: "noisy" } }),
    ],
  };
}
