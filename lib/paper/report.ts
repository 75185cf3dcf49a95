import { mean, tabulate } from "../base/arrays.ts";
import { counted, stateName } from "../base/format.ts";
import { fixed } from "../figures/values.ts";
import { typeTitle, type ProbeType } from "../noise/error-types.ts";
import { agreementAtEqualDistance } from "../study/equal-distance.ts";
import { describeSearch, withInterval } from "../study/figures/names.ts";
import type { PaperMeasure } from "../study/figures/overlay.ts";
import type { Study, StudyResult } from "../study/study-file.ts";
import { PAPER_RUNS } from "./curves.ts";
import type { FinetuneRun } from "./finetune-run.ts";
import { nearestRun } from "./run-name.ts";
import { PAPER_SCORES } from "./scores.ts";

const DEEP_LAYERS = 2;
const VARIANTS = { base: "Base", clean: "Clean-Finetuned", noise: "Noise-Finetuned" };
type Variant = keyof typeof VARIANTS;
const ORDER = Object.keys(VARIANTS) as Variant[];

export interface TypeResults {
  type: ProbeType;
  studies: Record<Variant, Study>;
}

export interface Reproduced {
  /** The base's hub id or folder name. */
  checkpoint: string;
  training: string;
  results: TypeResults[];
  runs: Record<string, FinetuneRun>;
}

type Curve = (number | null)[];

const CURVES: { name: string; paper?: PaperMeasure; byLayer?: boolean; of(result: StudyResult): Curve | null }[] = [
  { name: "Probe F1", paper: "probeF1", of: ({ probeF1 }) => probeF1 },
  { name: "Distance, as published", paper: "ckaDistance", of: ({ distance }) => distance.published },
  { name: "Distance, mean over single words", of: ({ distance }) => distance.meanWord },
  {
    name: "Standardised distance (not the paper's)",
    of: ({ standardised }) => standardised?.distance.meanWord ?? null,
  },
  { name: "The same for control words", of: ({ standardised }) => standardised?.control?.meanWord ?? null },
  { name: "Head agreement", paper: "headAgreement", byLayer: true, of: ({ agreement }) => agreement },
];

/** A file's name is the user's, so it may hold Markdown's own signs. */
const escaped = (text: string): string => text.replace(/[\\`*_[\]<>|#&]/g, "\\$&");

function markdownTable([header, ...rows]: string[][]): string {
  const filled = rows.map((cells) => header.map((_, column) => cells[column] ?? ""));
  return [header, header.map(() => "---"), ...filled].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** The paper's run of this very model and direction, or else its nearest, as in `opus-mt.en-de`. */
function paperRunOf(checkpoint: string, model: Study["model"]): { prefix: string; name: string; same: boolean } {
  const family = ["opus-mt", "m2m100", "mbart", "nllb"].find((name) => checkpoint.toLowerCase().includes(name));
  const own = PAPER_SCORES.find(({ id }) => id === `${family}.${model.source}-${model.target}.base`);
  const { id, name } = own ?? nearestRun(PAPER_SCORES, model, "base")!;
  return { prefix: id.replace(/\.base$/, ""), name, same: own !== undefined };
}

function scoreTable({ type, studies }: TypeResults, prefix: string): string {
  const metrics = ["bleu", "chrf", "comet"] as const;
  const ours = ORDER.map((variant) => [
    VARIANTS[variant],
    ...metrics.flatMap((metric) => {
      const score = studies[variant].robustness!.rows[0][metric];
      return score ? [fixed(score.clean, 2), withInterval({ ...score, value: score.difference }, 2)] : ["", ""];
    }),
  ]);
  const theirs = ORDER.map((variant) => {
    const row = PAPER_SCORES.find(({ id }) => id === `${prefix}.${variant}`)!.rows.find(
      ({ source }) => source === type,
    )!;
    return [
      `Paper: ${VARIANTS[variant]}`,
      ...metrics.flatMap((metric) => [fixed(row[metric].clean, 2), fixed(row[metric].difference, 2)]),
    ];
  });
  return markdownTable([
    ["", ...["BLEU", "chrF", "COMET"].flatMap((name) => [`${name}, clean`, `Δ ${name}`])],
    ...ours,
    ...theirs,
  ]);
}

function curveTable({ type, studies }: TypeResults, prefix: string, curve: (typeof CURVES)[number]): string {
  const ours = ORDER.map((variant): [string, Curve | null | undefined] => {
    const result = studies[variant].results[type];
    return [VARIANTS[variant], result && curve.of(result)];
  });
  const theirs = ORDER.map((variant): [string, Curve | undefined] => [
    `Paper: ${VARIANTS[variant]}`,
    curve.paper && PAPER_RUNS.find(({ id }) => id === `${prefix}.${variant}`)?.curves[type]?.[curve.paper],
  ]);
  const rows = [...ours, ...theirs].flatMap(([name, values]) =>
    values ? [[name, ...values.map((value) => (value === null ? "" : fixed(value, 3)))]] : [],
  );
  const columns = Math.max(...rows.map((cells) => cells.length - 1));
  return markdownTable([
    [curve.name, ...tabulate(columns, (index) => stateName(index + Number(curve.byLayer ?? 0)))],
    ...rows,
  ]);
}

/** Each of the paper's claims, by whether Noise-Finetuned lies on its side of both other variants. */
function claimsTable({ type, studies }: TypeResults): string {
  const deep = (values?: Curve | null): number => mean((values ?? []).slice(-DEEP_LAYERS).map((value) => value ?? NaN));
  const all = ORDER.map((variant) => studies[variant]);
  const found = all.flatMap(({ results }) => results[type] ?? []);
  const atEqualDistance = found.length === all.length ? agreementAtEqualDistance(found, DEEP_LAYERS) : [];
  const claims: [claim: string, sign: number, of: (study: Study) => number][] = [
    ["Δ BLEU is lowest", -1, ({ robustness }) => robustness!.rows[0].bleu.difference],
    ["Δ chrF is lowest", -1, ({ robustness }) => robustness!.rows[0].chrf.difference],
    ["The last state's distance is lowest", -1, ({ results }) => results[type]?.distance.published.at(-1) ?? NaN],
    ["Probe F1 in the last two layers is lowest", -1, ({ results }) => deep(results[type]?.probeF1)],
    ["Agreement in the last two layers is highest", 1, ({ results }) => deep(results[type]?.agreement)],
    ["The same at equal distance (not the paper's)", 1, (study) => atEqualDistance[all.indexOf(study)] ?? NaN],
  ];
  const rows = claims.map(([claim, sign, of]) => {
    const values = all.map(of);
    if (values.some(Number.isNaN)) return [claim, "", "", "", "not measured"];
    const [base, clean, noise] = values.map((value) => sign * value);
    return [claim, ...values.map((value) => fixed(value, 3)), noise > Math.max(base, clean) ? "yes" : "no"];
  });
  return markdownTable([["For Noise-Finetuned", ...Object.values(VARIANTS), "Here"], ...rows]);
}

function trainingTable(runs: Reproduced["runs"]): string {
  const rows = Object.entries(runs).map(([variant, { settings, scores }]) => {
    const { part, lora, steps, batch, learning_rate: rate, select } = settings;
    const best = scores.reduce((kept, other) => (other.score > kept.score ? other : kept));
    const trained = `${part}, ${lora ? `LoRA of rank ${lora}` : "in full"}`;
    return [variant, trained, String(steps), String(batch), String(rate), `step ${best.step}, by ${select}`];
  });
  const paper = ["Paper", "encoder, in full", "at most 5000", "64", "0.00005", "by bleu"];
  return markdownTable([["Run", "Trained", "Steps", "Batch", "Learning rate", "Kept"], ...rows, paper]);
}

/** Our results beside the paper's, as Markdown. */
export function reproductionReport({ checkpoint, training, results, runs }: Reproduced): string {
  const { model, corpus, settings, sentences } = results[0].studies.base;
  const { prefix, name, same } = paperRunOf(checkpoint, model);
  const blocks = [
    `# ${escaped(model.id)}, ${escaped(`${model.source} to ${model.target}`)}, beside the paper`,
    `Trained on ${escaped(training)} and tested on ${counted(sentences, "sentence")} of ${escaped(corpus.name)}, ` +
      `${describeSearch(settings.beams)}, with ${model.precision} weights and seed ${settings.seed}. ` +
      "Δ is the score on clean sources less that on noisy ones, with its 95% interval.",
    `The rows marked "Paper" are those of Issam et al. (2025) for ${name} on Europarl-ST` +
      `${same ? "" : ", since it has none for this model and direction"}. Its curves are read from its figures, to about 0.01. ` +
      'A "yes" compares three numbers from one seed, and is no test of significance.',
    trainingTable(runs),
    ...results.flatMap((one) => [
      `## Errors: ${typeTitle(one.type)}`,
      claimsTable(one),
      scoreTable(one, prefix),
      ...CURVES.map((curve) => curveTable(one, prefix, curve)),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}
