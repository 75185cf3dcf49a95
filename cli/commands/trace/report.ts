import { shortened, stateName } from "../../../lib/base/format.ts";
import { figureTable, fixed } from "../../../lib/figures/values.ts";
import { taskPhrase } from "../../../lib/model/task.ts";
import { errorName } from "../../../lib/sentence/readings.ts";
import type { ShownAnalysis } from "../../../lib/sentence/shown.ts";
import { TRACE_TITLES } from "../../../lib/tracing/figures/context.ts";
import { spreadFigure } from "../../../lib/tracing/figures/harm.ts";
import { partsFigure } from "../../../lib/tracing/figures/maps.ts";
import { type Patch, patchName } from "../../../lib/tracing/patch.ts";
import { crossAttentionReading, harmReading, nats, spreadReading } from "../../../lib/tracing/readings/damage.ts";
import { foretellingReading, patchReading, restored, whyNoShares } from "../../../lib/tracing/readings/maps.ts";
import type { Trace } from "../../../lib/tracing/trace.ts";
import { heatmapTable } from "../../shared/heatmap-table.ts";
import { maskLine } from "../../shared/mask-line.ts";
import { table } from "../../shared/table.ts";

const section = (title: string, ...lines: string[]): string => [title, ...lines].join("\n");
const indented = (text: string): string => `  ${text}`;

/** Words run down, since a sentence is longer than a terminal is wide. */
function patchTable(trace: Trace): string {
  const patched = trace.patched!;
  return table([
    ["share restored", ...patched.map((_, state) => stateName(state))],
    ...trace.words.map(({ text }, word) => [
      `${word + 1} ${shortened(text, 20)}`,
      ...patched.map((row) => fixed(restored(trace, row[word]), 2)),
    ]),
  ]);
}

function mapSections(trace: Trace, { errors }: ShownAnalysis): string[] {
  const reason = whyNoShares(trace);
  if (reason) return [reason];
  const grids = (["knockouts", "parts"] as const)
    .filter((map) => (map === "parts" ? trace.patchedHeads : trace.knockedOut))
    .map((map) => partsFigure(trace, map));
  // With several errors, each line says which one it is of.
  const forEach = (read: (index: number) => string): string[] =>
    errors.map((error, index) => indented((errors.length > 1 ? `${errorName(error)}: ` : "") + read(index)));
  return [
    ...(trace.patched ? [section(TRACE_TITLES.patching, indented(patchReading(trace)), patchTable(trace))] : []),
    ...grids.map((figure) => section(figure.title, indented(figure.reading), heatmapTable(figure))),
    ...(trace.knockedOut && errors.length > 0
      ? [section(TRACE_TITLES.foretelling, ...forEach((index) => foretellingReading(trace, errors[index].gain)))]
      : []),
  ];
}

export function traceReport(trace: Trace, analysis: ShownAnalysis, patched?: { patch: Patch; text: string }): string {
  const { model, clean, noisy, mask, translation, cut, errors } = trace;
  const translates = model.kind === "translate";
  const controls = errors.flatMap((error) =>
    error.controls.map(({ text, damage }) => [`control “${text}” for “${error.cleanText}”`, nats(damage)]),
  );
  const byWord = figureTable(spreadFigure(trace)).map((row) =>
    row.map((cell) => (typeof cell === "number" ? cell.toFixed(3) : (cell ?? ""))),
  );
  return [
    [
      `Model  ${model.id} (${model.precision}), ${taskPhrase(model)}`,
      `Clean  ${clean}`,
      `Noisy  ${noisy}`,
      ...(translates ? [`Along  ${translation}${cut ? " (cut at the length limit)" : ""}`] : []),
      ...(mask.length > 0 ? [`Mask   ${maskLine({ ...trace, maskBoth: true })}`] : []),
    ].join("\n"),
    ...analysis.hints,
    ...(patched ? [section(`With ${patchName(patched.patch, trace.words)} patched`, indented(patched.text))] : []),
    section(
      TRACE_TITLES.harm,
      indented(harmReading(trace, errors.length === 1 ? errors[0] : undefined)),
      table([["damage, nats", nats(trace.damage)], ...controls]),
    ),
    section(TRACE_TITLES.spread, indented(spreadReading(trace)), table(byWord)),
    ...mapSections(trace, analysis),
    ...(translates && errors.length > 0
      ? [section(TRACE_TITLES.reading, ...errors.map((error) => indented(crossAttentionReading(trace, error))))]
      : []),
  ].join("\n\n");
}
