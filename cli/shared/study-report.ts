import { mean, tabulate } from "../../lib/base/arrays.ts";
import { counted, shortened, stateName } from "../../lib/base/format.ts";
import type { Interval } from "../../lib/maths/moments.ts";
import { METRIC_NAMES, METRICS } from "../../lib/metrics/scores.ts";
import { formatHead } from "../../lib/model/mask.ts";
import { taskPhrase } from "../../lib/model/task.ts";
import { distanceName } from "../../lib/sentence/figures/axes.ts";
import { attentionColumn, tokenColumns } from "../../lib/sentence/figures/columns.ts";
import {
  causalReading,
  causalSample,
  CHOICE_NAMES,
  measuresOf,
  OUTCOME_MEASURES,
} from "../../lib/study/figures/causal.ts";
import { pairRows, passedReading, tenthPercent } from "../../lib/study/figures/minimal-pairs.ts";
import { describeSearch, sourceName, withInterval } from "../../lib/study/figures/names.ts";
import { cutNotes, SCORE_NAMES, scoresOf } from "../../lib/study/figures/scores.ts";
import { hasShares, offsetFigure, tracedFigures } from "../../lib/study/figures/traced.ts";
import { groupTitle, typeOfGroup } from "../../lib/study/groups.ts";
import { type CausalTest, HEAD_CHOICES, type Outcome, type Robustness } from "../../lib/study/quality-file.ts";
import { cancellingNote, repairVerdict, unknownWordsNote } from "../../lib/study/readings.ts";
import { hasStandardised, LACKS_STANDARDISED, showCausal, type ShownStudy, showStudy } from "../../lib/study/shown.ts";
import type { MinimalPairs } from "../../lib/study/sums/minimal-pairs-file.ts";
import type { Mean } from "../../lib/study/tracing/trace-file.ts";
import type { ErrorOutcome, Study, StudyResult, StudySettings } from "../../lib/study/study-file.ts";
import { TAGS } from "../../lib/text/tags.ts";
import { heatmapTable } from "./heatmap-table.ts";
import { maskLine } from "./mask-line.ts";
import type { PublishedFlag } from "./published.ts";
import { table } from "./table.ts";

const LISTED_REPLACEMENTS = 3;
const LISTED_HEADS = 3;
const LISTED_TAGS = 3;
/** A rare tag's mean is noise. */
const COMMON_TAGS = 10;

const fixed = (value: number | null, digits: number): string => value?.toFixed(digits) ?? "–";
const cells = (values: (number | null)[], digits = 3): string[] => values.map((value) => fixed(value, digits));

function attentionLine({ attention, occurrences }: StudyResult, { kind }: Study["model"]): string {
  const overLayers = (column: keyof typeof attention): number => mean(attention[column]!.filter((v) => v !== null));
  const listed = (columns: readonly (keyof typeof attention)[]): string =>
    columns.map((column) => `${attentionColumn(column, kind).label} ${overLayers(column).toFixed(3)}`).join(", ");
  const tags = TAGS.filter((tag) => occurrences[tag])
    .sort((a, b) => occurrences[b]! - occurrences[a]!)
    .slice(0, COMMON_TAGS)
    .sort((a, b) => overLayers(b) - overLayers(a));
  const special = (["self", ...tokenColumns(kind)] as const).filter((column) => occurrences[column]);
  const parts = [listed(tags.slice(0, LISTED_TAGS)), listed(special)];
  return `  The Robustness Heads' attention per occurrence: ${parts.filter(Boolean).join("; ") || "none, as every head is masked"}`;
}

const margins = (intervals: (Interval | null)[]): string[] =>
  cells(intervals.map((interval) => interval && (interval[1] - interval[0]) / 2));

function specificLine({ specificGain, specificGainInterval }: NonNullable<StudyResult["paired"]>): string {
  const heads = specificGain.flatMap((values, layer) =>
    values.map((value, head) => ({
      value,
      text: `${layer + 1}.${head + 1} ${value.toFixed(3)} ± ${margins(specificGainInterval[layer])[head]}`,
    })),
  );
  const best = heads.sort((a, b) => b.value - a.value).slice(0, LISTED_HEADS);
  return `  Highest specific gain: ${best.map(({ text }) => text).join(", ")}`;
}

function probeRows({ probeF1, calibrated }: StudyResult): string[][] {
  return [
    ...(calibrated
      ? [
          ["calibrated probe: recall", ...cells(calibrated.recall, 2)],
          [`  false alarms (${calibrated.correctWords})`, ...cells(calibrated.falseAlarms, 2)],
        ]
      : []),
    ...(probeF1 ? [["probe F1", ...cells(probeF1, 2)]] : []),
  ];
}

function tracedLines(study: ShownStudy, group: string): string[] {
  const { traced, n } = study.results[group];
  const alone = "a change of several words is traced only where it is its sentence's one change";
  if (!traced) return study.settings.trace ? [`  Not traced: ${alone}.`] : [];
  const readings = tracedFigures(study, group).map(({ title, reading }) => `  ${title} ${reading}`);
  return [
    `  Traced ${counted(traced.n, "error")}, each alone${traced.n < n ? `; ${alone}` : ""}`,
    ...readings,
    ...(hasShares(study, group) ? [heatmapTable(offsetFigure(study, group))] : []),
  ];
}

const withMargin = ({ value, interval }: Mean, digits: number): string =>
  value === null
    ? "–"
    : `${value.toFixed(digits)}${interval ? ` ± ${((interval[1] - interval[0]) / 2).toFixed(digits)}` : ""}`;

const OUTCOME_COLUMNS: Record<string, (outcome: ErrorOutcome) => string | null | undefined | false> = {
  errors: ({ n }) => String(n),
  "flagged at the end": ({ flagged }) => flagged?.share.at(-1)!.toFixed(2),
  "last distance": ({ distance }) =>
    withMargin({ value: distance.meanWord.at(-1)!, interval: distance.interval.at(-1)! }, 3),
  "closed beyond controls": ({ paired }) => paired?.beyond.value != null && withMargin(paired.beyond, 2),
  damage: ({ damage }) => damage && withMargin(damage.mean, 2),
  "control less error": ({ damage }) => damage?.paired && withMargin(damage.paired.gap, 2),
};

function outcomeTable({ outcomes }: StudyResult): string[] {
  const rows = (["sure", "possible"] as const).flatMap((name) =>
    outcomes?.[name] ? [{ name, outcome: outcomes[name] }] : [],
  );
  const columns = Object.entries(OUTCOME_COLUMNS).filter(([, cell]) => rows.some(({ outcome }) => cell(outcome)));
  const cellsOf = ({ name, outcome }: (typeof rows)[number]): string[] => [
    `  ${name}`,
    ...columns.map(([, cell]) => cell(outcome) || "–"),
  ];
  return rows.length > 0
    ? [table([["standardised, ± at 95%", ...columns.map(([name]) => name)], ...rows.map(cellsOf)])]
    : [];
}

function groupReport(name: string, result: StudyResult, study: ShownStudy): string {
  const { kind, n, distance, control, paired, replacements, heads, agreement, agreementChance } = result;
  const commonest = heads.robustnessShare.map((shares, layer) =>
    agreement[layer] === null ? "–" : `${layer + 1}.${shares.indexOf(Math.max(...shares)) + 1}`,
  );
  const measuredAt = kind === "moved" ? "the moved word" : "the next shared word";
  const caveat = kind === "replaced" ? "" : `, measured at ${measuredAt}. This is not a repair`;
  const notes = kind === "replaced" ? [repairVerdict(result), cancellingNote(result)] : [];
  return [
    `${groupTitle(name)}: ${counted(n, "error")}${caveat}`,
    table([
      ["state", ...tabulate(distance.meanWord.length, stateName)],
      ...probeRows(result),
      [`distance, ${distanceName(study)}`, ...cells(distance.meanWord)],
      ["  ± at 95%", ...margins(distance.interval)],
      ...replacements
        .slice(0, LISTED_REPLACEMENTS)
        .map((replacement) => [`  ${replacement.name} (${replacement.n})`, ...cells(replacement.meanWord)]),
      ...(control ? [[`  control (${control.n})`, ...cells(control.meanWord)]] : []),
      ...(paired
        ? [
            ["  control less error", ...cells(paired.gap)],
            ["    ± at 95%, paired", ...margins(paired.gapInterval)],
          ]
        : []),
      ["  pooled", ...cells(distance.published)],
      ["  textbook", ...cells(distance.textbook)],
      ["head agreement", "", ...cells(agreement, 2)],
      ["  by chance", "", ...cells(agreementChance, 2)],
      ["commonest Robustness Head", "", ...commonest],
    ]),
    ...notes.flatMap((note) => (note ? [`  ${note}`] : [])),
    ...outcomeTable(result),
    ...(paired ? [specificLine(paired)] : []),
    attentionLine(result, study.model),
    ...tracedLines(study, name),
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

function passedReport(pairs: MinimalPairs): string {
  const rows = pairRows(pairs).map((row) => ({ ...row, name: shortened(row.name, 50) }));
  const passed = rows.map(({ name, n, passed, margin }) => [
    name,
    String(n),
    `${tenthPercent(passed.value)} (${passed.interval!.map(tenthPercent).join(" to ")})`,
    withMargin(margin, 2),
  ]);
  const controlled = rows.flatMap(({ name, controlled: one }) =>
    one
      ? [[name, String(one.n), ...[one.errors, one.controls, one.errorWorse].map(({ value }) => tenthPercent(value))]]
      : [],
  );
  const controlHeader = ["with a control", "pairs", "clean beats error", "clean beats control", "control beats error"];
  return [
    "Minimal pairs: the less surprising sentence beats the other",
    table([["", "pairs", "clean beats error (95%)", "by how many nats"], ...passed]),
    ...(controlled.length > 0 ? ["", table([controlHeader, ...controlled])] : []),
    `  ${passedReading(pairs)}`,
  ].join("\n");
}

export function robustnessReport({ signatures, rows }: Robustness, { reference, beams, comet }: StudySettings): string {
  const metrics = scoresOf(rows);
  const header = metrics.flatMap((metric) => [`${SCORE_NAMES[metric]}, clean`, "noisy", "difference (95%)"]);
  const cells = rows.map((row) => [
    sourceName(row.source),
    `${row.changed}/${row.sentences}`,
    ...metrics.flatMap((metric) => {
      const { clean, noisy, difference, ...ends } = row[metric]!;
      return [clean.toFixed(2), noisy.toFixed(2), withInterval({ value: difference, ...ends }, 2)];
    }),
  ]);
  return [
    `Translations against ${reference?.name}, ${describeSearch(beams)}`,
    table([["errors", "changed", ...header], ...cells]),
    ...cutNotes(rows).map((note) => `  ${note}`),
    ...METRICS.map((metric) => `  ${METRIC_NAMES[metric]}|${signatures[metric]}`),
    ...(comet ? [`  COMET|${comet}`] : []),
  ].join("\n");
}

export function causalReport(stored: CausalTest, { asPublished = false }: PublishedFlag = {}): string {
  const test = showCausal(stored, asPublished);
  const measures = measuresOf(test);
  const row = (name: string, outcome: Outcome): string[] => [
    name,
    ...measures.map((measure) => withInterval(outcome[measure]!, OUTCOME_MEASURES[measure].digits)),
  ];
  const masked = test.masked.flatMap((step) => [
    ...HEAD_CHOICES.map((choice) => row(`${step.k} ${CHOICE_NAMES[choice]}`, step[choice])),
    ...Object.entries(step.against).map(([other, outcome]) => row(`  excess gain less ${other}`, outcome)),
  ]);
  return [
    `Causal test: ${causalSample(test)}`,
    `  The distance is ${distanceName(test)}.`,
    table([
      ["masked heads", ...measures.map((measure) => OUTCOME_MEASURES[measure].name)],
      row("none", test.unmasked),
      ...masked,
    ]),
    `  ${causalReading(test, measures[0])}`,
    `  By excess gain: ${test.heads.excessGain.map(formatHead).join(", ")}`,
    `  By influence: ${test.heads.influence.map(formatHead).join(", ")}`,
    ...(test.signature ? [`  chrF|${test.signature}`] : []),
  ].join("\n");
}

function studyReport(study: ShownStudy): string {
  const { model, corpus, settings, partial, sentences, results, robustness } = study;
  const { seed, shard, mask, probes } = settings;
  const groups = Object.entries(results);
  const theirs = groups.filter(([, { origin }]) => origin === "corpus");
  const isNamed = (name: string, { origin }: StudyResult): boolean =>
    !!settings.errors?.includes(typeOfGroup({ name, origin })!);
  const absent = (settings.errors ?? []).filter(
    (type) => !groups.some(([name]) => name === type || name.startsWith(`${type} (`)),
  );
  return [
    [
      `Model   ${model.id} (${model.precision}), ${taskPhrase(model)}, ${probes ? `${probes} probes` : "no probes"}`,
      `Corpus  ${corpus.name}, ${counted(sentences, "sentence")}, seed ${seed}`,
      ...(shard ? [`Shard   ${shard.index}/${shard.count}`] : []),
      ...(settings.sure ? ["Errors  only sure ones"] : []),
      ...(mask.length > 0 ? [`Mask    ${maskLine(settings)}`] : []),
      ...(partial ? [`Partial: stopped before the end of its ${counted(corpus.sentences, "sentence")}.`] : []),
    ].join("\n"),
    ...groups
      .filter((group) => group[1].origin === "errata" || isNamed(...group))
      .map((group) => groupReport(...group, study)),
    ...absent.map((type) => `${groupTitle(type)}: no errors`),
    ...(theirs.length > 0 ? [corpusTypesReport(theirs, corpus.omittedTypes)] : []),
    ...(study.minimalPairs ? [passedReport(study.minimalPairs)] : []),
    ...(robustness ? [robustnessReport(robustness, settings)] : []),
  ].join("\n\n");
}

/** The summary is the result. What was skipped and written goes to standard error. */
export function printStudy(study: Study, paths: readonly string[], { asPublished = false }: PublishedFlag = {}): void {
  console.log(studyReport(showStudy(study, asPublished)));
  if (!hasStandardised(study)) console.error(`\nThis study ${LACKS_STANDARDISED}`);
  if (study.unknownWords) console.error(`\n${unknownWordsNote(study.unknownWords)}`);
  const { count, first } = study.skipped;
  if (count > 0) console.error(`\nSkipped ${counted(count, "sentence")} of ${study.corpus.name}:`);
  for (const { line, reason } of first) console.error(`  line ${line}: ${reason}`);
  if (count > first.length) console.error(`  and ${count - first.length} more`);
  console.error(`\nWrote ${paths.join(" and ")}`);
}
