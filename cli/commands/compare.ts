import { Command } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { counted, percent } from "../../lib/base/format.ts";
import type { Figure } from "../../lib/figures/figure.ts";
import { taskPhrase } from "../../lib/model/task.ts";
import { readJson } from "../../lib/node/files.ts";
import { distanceName } from "../../lib/sentence/figures/axes.ts";
import {
  compareStudies,
  type Comparison,
  type Lead,
  type PairComparison,
} from "../../lib/study/comparison/comparison.ts";
import { DEPTHS, END } from "../../lib/study/comparison/depth.ts";
import {
  comparisonFigures,
  MEASURE_WORDS,
  modelOverviewFigure,
  unrelatedOf,
} from "../../lib/study/comparison/figures.ts";
import {
  amount,
  amountWithEnds,
  blindnessNote,
  NOTHING_SHARED,
  pairReading,
  unpairedNote,
} from "../../lib/study/comparison/readings.ts";
import { hasStandardised, LACKS_STANDARDISED, showStudy } from "../../lib/study/shown.ts";
import { parseStudy, type Study } from "../../lib/study/study-file.ts";
import { rounded } from "../../lib/study/sums/finish.ts";
import type { BlockMeasure } from "../../lib/study/sums/blocks-file.ts";
import { forceOption } from "../shared/options.ts";
import { type PublishedFlag, publishedOption } from "../shared/published.ts";
import { table } from "../shared/table.ts";
import { filePrefixes, saveFigures } from "./figures.ts";

interface Flags extends PublishedFlag {
  json?: boolean;
  figures?: string;
  force?: boolean;
}

const JSON_VERSION = 1;
const QUARTERS = [1, 2, 3, 4].map((quarter) => (quarter * END) / 4);

function measureTable({ first, second, differences }: PairComparison, measure: BlockMeasure): string[] {
  const leads: Record<Lead, string> = {
    first: first.name,
    second: second.name,
    same: "level",
    neither: "neither",
    unclear: "unclear",
  };
  const rows = differences.flatMap(({ title, groups, unpaired, [measure]: compared }) => {
    if (!compared) return [];
    const { difference } = compared;
    return [
      [
        title + (unpaired ? " (unpaired)" : ""),
        String(difference.n),
        ...[compared.first, compared.second].map(({ points }) => amount(measure, points[END].value)),
        ...QUARTERS.map((step) => amountWithEnds(measure, difference.points[step])),
        // A word that replaces none starts at 0 and rises, so to end nearer is no lead.
        first.study.results[groups[0]].kind === "replaced" ? leads[compared.leads[END]] : "–",
      ],
    ];
  });
  const depths = QUARTERS.map((step) => `at ${percent(DEPTHS[step])}`);
  const heading = `${MEASURE_WORDS[measure].name}: ${MEASURE_WORDS[measure].valueName}`;
  const header = ["errors", "N", first.name, second.name, ...depths, "leads at the end"];
  return rows.length > 0 ? [`  ${heading}\n${table([header, ...rows])}`] : [];
}

function report({ studies, pairs }: Comparison): string {
  const models = studies.map(({ name, study }) => [
    name,
    taskPhrase(study.model),
    String(study.model.layers),
    `${study.corpus.name}, ${counted(study.sentences, "sentence")}${study.partial ? " (partial)" : ""}`,
    unrelatedOf(study)?.[END].toFixed(2) ?? "–",
  ]);
  return [
    table([["model", "task", "layers", "corpus", "unrelated words end at"], ...models]),
    `The distance is ${distanceName(studies[0].study)}. A table gives each model's last value, and then the first less the second by relative depth, with its 95% interval. ${blindnessNote(studies)}`.trim(),
    ...pairs.flatMap((pair) => [
      `Does ${pair.first.name} repair more than ${pair.second.name}?\n  ${pairReading(pair)}\n  ${unpairedNote(pair)}`,
      ...(["beyond", "distance", "nextWord"] as const).flatMap((measure) => measureTable(pair, measure)),
    ]),
  ].join("\n\n");
}

function asJson({ studies, pairs }: Comparison): unknown {
  return rounded({
    version: JSON_VERSION,
    published: studies[0].study.published,
    depths: DEPTHS,
    studies: studies.map(({ name, study }) => ({
      name,
      model: study.model,
      corpus: study.corpus,
      unrelated: unrelatedOf(study),
    })),
    pairs: pairs.map((pair) => ({
      ...pair,
      first: pair.first.name,
      second: pair.second.name,
      reading: pairReading(pair),
    })),
  });
}

function figuresOf(comparison: Comparison): Map<string, Figure> {
  const { errors, pairs } = comparison;
  const others = filePrefixes(pairs.map(({ second }) => second.name));
  const types = filePrefixes(errors.map(({ group }) => group ?? "all"));
  const named = (prefix: string, figures: (Figure | null)[]): [string, Figure][] =>
    figures.flatMap((figure) => (figure ? [[`${prefix}.${figure.id}`, figure]] : []));
  return new Map([
    ...pairs.flatMap((pair, index) => named(others[index], [modelOverviewFigure(comparison, pair)])),
    ...errors.flatMap((each, index) => named(types[index], comparisonFigures(comparison, each))),
  ]);
}

async function compare(first: string, others: string[], flags: Flags): Promise<void> {
  const paths = [first, ...others];
  const studies: Study[] = [];
  for (const path of paths) studies.push(parseStudy(await readJson(path), path));
  const early = paths.filter((_, index) => !hasStandardised(studies[index]));
  for (const path of early) console.error(`${path} ${LACKS_STANDARDISED}`);
  const comparison = compareStudies(studies.map((study) => showStudy(study, flags.asPublished || early.length > 0)));
  if (comparison.errors.length === 0) throw new UserError(NOTHING_SHARED);
  console.log(flags.json ? JSON.stringify(asJson(comparison)) : report(comparison));
  if (flags.figures) console.error(await saveFigures(figuresOf(comparison), flags.figures, flags));
}

export function compareCommand(): Command {
  return new Command("compare")
    .description("say whether one model repairs more than others, from their studies")
    .argument("<study>", "a study file")
    .argument("<others...>", "those to set it against; a difference is paired where both measured the same errors")
    .option("--json", "print every curve and difference as JSON")
    .option("--figures <folder>", "also draw the comparison there, as SVG")
    .addOption(publishedOption())
    .addOption(forceOption())
    .action(compare);
}
