import { SPECIAL_COLUMNS } from "../lib/analysis/attention.ts";
import { formatMask } from "../lib/analysis/mask.ts";
import { mean, tabulate } from "../lib/arrays.ts";
import { counted, languageName, shortened, stateName } from "../lib/format.ts";
import { groupTitle } from "../lib/study/groups.ts";
import type { Study, StudyResult } from "../lib/study/study-file.ts";
import { TAGS } from "../lib/text/tags.ts";
import { robustnessReport } from "./study-quality-report.ts";
import { table } from "./table.ts";

const LISTED_REPLACEMENTS = 3;
const LISTED_TAGS = 3;
/** A rare tag's mean is noise. */
const COMMON_TAGS = 10;

const fixed = (value: number | null, digits: number): string => value?.toFixed(digits) ?? "–";
const cells = (values: (number | null)[], digits = 3): string[] => values.map((value) => fixed(value, digits));

function attentionLine({ attention, occurrences }: StudyResult): string {
  const overLayers = (column: keyof typeof attention): number => mean(attention[column]!.filter((v) => v !== null));
  const listed = (columns: readonly (keyof typeof attention)[]): string =>
    columns.map((column) => `${column} ${overLayers(column).toFixed(3)}`).join(", ");
  const tags = TAGS.filter((tag) => occurrences[tag])
    .sort((a, b) => occurrences[b]! - occurrences[a]!)
    .slice(0, COMMON_TAGS)
    .sort((a, b) => overLayers(b) - overLayers(a));
  const parts = [listed(tags.slice(0, LISTED_TAGS)), listed(SPECIAL_COLUMNS.filter((column) => occurrences[column]))];
  return `  Their attention per occurrence: ${parts.filter(Boolean).join("; ") || "none, as every head is masked"}`;
}

function groupReport(name: string, result: StudyResult): string {
  const { kind, n, probeF1, distance, control, replacements, heads, agreement, agreementChance } = result;
  const commonest = heads.robustnessShare.map((shares, layer) =>
    agreement[layer] === null ? "–" : `${layer + 1}.${shares.indexOf(Math.max(...shares)) + 1}`,
  );
  const margins = distance.interval.map((interval) => interval && (interval[1] - interval[0]) / 2);
  const caveat = kind === "replaced" ? "" : ", measured at the next shared word. This is not a repair";
  return [
    `${groupTitle(name)}: ${counted(n, "error")}${caveat}`,
    table([
      ["state", ...tabulate(distance.meanWord.length, stateName)],
      ...(probeF1 ? [["probe F1", ...cells(probeF1, 2)]] : []),
      ["distance, as published", ...cells(distance.published)],
      ["distance, textbook", ...cells(distance.textbook)],
      ["single-word mean", ...cells(distance.meanWord)],
      ["  ± at 95%", ...cells(margins)],
      ...replacements
        .slice(0, LISTED_REPLACEMENTS)
        .map((replacement) => [`  ${replacement.name} (${replacement.n})`, ...cells(replacement.meanWord)]),
      ...(control ? [[`  control (${control.n})`, ...cells(control.meanWord)]] : []),
      ["head agreement", "", ...cells(agreement, 2)],
      ["  by chance", "", ...cells(agreementChance, 2)],
      ["commonest Robustness Head", "", ...commonest],
    ]),
    attentionLine(result),
  ].join("\n");
}

function corpusTypesReport(groups: [string, StudyResult][], omitted: number): string {
  const states = tabulate(groups[0][1].distance.meanWord.length, stateName);
  const rows = groups.map(([name, { n, distance }]) => [shortened(name, 30), String(n), ...cells(distance.meanWord)]);
  return [
    "Single-word mean distance by the corpus's own error types",
    table([["type", "errors", ...states], ...rows]),
    ...(omitted > 0 ? [`  ${counted(omitted, "rarer type")} count only in the groups above.`] : []),
  ].join("\n");
}

function studyReport({ model, corpus, settings, partial, sentences, results, robustness }: Study): string {
  const { seed, shard, mask, maskBoth, probes } = settings;
  const languages = `${languageName(model.source)} to ${languageName(model.target)}`;
  const groups = Object.entries(results);
  const theirs = groups.filter(([, { origin }]) => origin === "corpus");
  const absent = (settings.errors ?? []).filter((type) => !(type in results));
  return [
    [
      `Model   ${model.id} (${model.precision}), ${languages}, ${probes ? `${probes} probes` : "no probes"}`,
      `Corpus  ${corpus.name}, ${counted(sentences, "sentence")}, seed ${seed}`,
      ...(shard ? [`Shard   ${shard.index}/${shard.count}`] : []),
      ...(mask.length > 0 ? [`Mask    ${formatMask(mask)}${maskBoth ? ", in both sentences" : ""}`] : []),
      ...(partial ? [`Partial: stopped before the end of its ${counted(corpus.sentences, "sentence")}.`] : []),
    ].join("\n"),
    ...groups.filter(([, { origin }]) => origin === "errata").map((group) => groupReport(...group)),
    ...absent.map((type) => `${groupTitle(type)}: no errors`),
    ...(theirs.length > 0 ? [corpusTypesReport(theirs, corpus.omittedTypes)] : []),
    ...(robustness ? [robustnessReport(robustness, settings)] : []),
  ].join("\n\n");
}

/** The summary is the result. What was skipped and written goes to standard error. */
export function printStudy(study: Study, paths: readonly string[]): void {
  console.log(studyReport(study));
  const { count, first } = study.skipped;
  if (count > 0) console.error(`\nSkipped ${counted(count, "sentence")} of ${study.corpus.name}:`);
  for (const { line, reason } of first) console.error(`  line ${line}: ${reason}`);
  if (count > first.length) console.error(`  and ${count - first.length} more`);
  console.error(`\nWrote ${paths.join(" and ")}`);
}
