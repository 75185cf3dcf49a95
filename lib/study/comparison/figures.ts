import { greatest, least } from "d3";
import { mean, sum } from "../../base/arrays.ts";
import { counted, percent } from "../../base/format.ts";
import type { Answer, DumbbellChart, DumbbellPanel, Figure, LineChart, Range, Series } from "../../figures/figure.ts";
import { describeMask, describeModel, distanceName, roundMax } from "../../sentence/figures/axes.ts";
import { errorsNamed } from "../figures/names.ts";
import { lookAt } from "../figures/overlay.ts";
import { groupTitle, typeOfGroup } from "../groups.ts";
import type { ShownStudy } from "../shown.ts";
import { BLOCK_MEASURES, type BlockMeasure } from "../sums/blocks-file.ts";
import type { ComparedErrors, Comparison, Lead, NamedStudy, PairComparison } from "./comparison.ts";
import { DEPTH_STEPS, DEPTHS, END, HALFWAY, overDepth } from "./depth.ts";
import { curveOf, type DepthCurve } from "./estimates.ts";
import {
  amount,
  amountWithUnit,
  decimalsOf,
  depthReading,
  inUnits,
  listOf,
  pairReading,
  subjectOf,
  unpairedNote,
} from "./readings.ts";

export const MEASURE_WORDS: Record<BlockMeasure, { name: string; title: string; valueName: string }> = {
  beyond: {
    name: "beyond controls",
    title: "How much does each repair?",
    valueName: "points of the gap closed beyond controls",
  },
  distance: { name: "distance", title: "How near does each come?", valueName: "distance to the clean word" },
  nextWord: {
    name: "at the next word",
    title: "Is the next word shielded?",
    valueName: "its distance after a control, less after the error",
  },
};

export const COMPARISON_TITLES = {
  difference: "At which depth do they differ?",
  probe: "Where does each notice it?",
  agreement: "Is the strongest head the repairer in each?",
};

/** A corpus can name many more types. */
const MOST_ROWS = 16;

function contextOf(studies: readonly NamedStudy[]): string[] {
  return [
    ...studies.map(({ study: { model, corpus, settings, sentences, partial } }) => {
      const text = `${corpus.name}, ${counted(sentences, "sentence")}${partial ? " (partial)" : ""}, seed ${settings.seed}`;
      return `Model: ${describeModel(model)}, ${counted(model.layers, "layer")}. Corpus: ${text}. Mask: ${describeMask(settings)}`;
    }),
    `Distance: ${distanceName(studies[0].study)}`,
  ];
}

/** Takes in 0, and every interval. */
function domainOf(values: readonly (number | null | undefined)[]): Range {
  const reach = (sign: number): number => roundMax(values.map((value) => Math.max(0, sign * (value ?? 0))));
  const [low, high] = [reach(-1), reach(1)];
  return [low < high / 50 ? 0 : -low, Math.max(high, low / 10, 0.01)];
}

type Parts = Pick<LineChart, "id" | "title" | "reading" | "valueName"> & Partial<LineChart>;

function depthChart({ studies }: Comparison, { title }: ComparedErrors, series: Series[], parts: Parts): LineChart {
  return {
    ...{ kind: "lines", series, digits: 3, downward: false, bands: [], notes: [], legend: [] },
    context: [`Errors: ${title}`, ...contextOf(studies)],
    steps: DEPTH_STEPS,
    stepsName: "relative depth, %",
    interpolated: true,
    domain: domainOf(series.flatMap(({ values, intervals }) => [...values, ...(intervals?.flat() ?? [])])),
    ...parts,
  };
}

function drawn(measure: BlockMeasure, curve: DepthCurve): Pick<Series, "values" | "intervals"> {
  const points = curve.points.map((point) => inUnits(measure, point));
  return { values: points.map(({ value }) => value), intervals: points.map(({ interval }) => interval) };
}

const legendName = ({ name, study }: NamedStudy): string => `${name}, ${counted(study.model.layers, "layer")}`;

function chanceLine({ name }: NamedStudy, index: number, short: string, values: Series["values"]): Series {
  return { name: `${name}: ${short}`, short: `${short}, in each`, ...lookAt(index, "dotted"), values };
}

export function unrelatedOf({ unrelated, published }: ShownStudy): number[] | null {
  return unrelated ? overDepth(unrelated[published ? "published" : "standardised"]) : null;
}

/** Each model's own curve. Null if none has it. */
export function modelCurvesFigure(
  comparison: Comparison,
  errors: ComparedErrors,
  measure: BlockMeasure,
): LineChart | null {
  const curves = comparison.studies.flatMap((one, index) => {
    const curve = curveOf(one.study, errors.groups, measure);
    return curve ? [{ ...one, index, curve, chance: measure === "distance" ? unrelatedOf(one.study) : null }] : [];
  });
  if (curves.length === 0) return null;
  const series = [
    ...curves.map((one): Series => ({
      name: legendName(one),
      ...lookAt(one.index, "solid"),
      ...drawn(measure, one.curve),
    })),
    ...curves.flatMap((one) => (one.chance ? [chanceLine(one, one.index, "unrelated words", one.chance)] : [])),
  ];
  const courses = curves.map(({ name, curve: { points }, chance }) => {
    const last = amount(measure, points[END].value);
    const best = (measure === "distance" ? least : greatest)(points.keys(), (step) => points[step].value)!;
    const turn = amount(measure, points[best].value);
    const asides = [
      turn !== last &&
        best > 0 &&
        `after a ${measure === "distance" ? "low" : "peak"} of ${turn} at ${percent(DEPTHS[best])} of the depth`,
      chance && `unrelated words end at ${amount(measure, chance[END])}`,
    ].filter(Boolean);
    return `${amountWithUnit(measure, points[END].value)} in ${name}${asides.length > 0 ? ` (${asides.join("; ")})` : ""}`;
  });
  const openings: Record<BlockMeasure, string> = {
    beyond: "the repair beyond controls ends at",
    distance: "the distance ends at",
    nextWord: "the next word ends nearer its clean self than after a control by",
  };
  const lacking = curves.filter(({ chance }) => measure === "distance" && !chance).map(({ name }) => name);
  return depthChart(comparison, errors, series, {
    id: `models-${measure}`,
    title: MEASURE_WORDS[measure].title,
    reading:
      `For ${subjectOf(errors)}, ${openings[measure]} ${listOf(courses)}.` +
      (lacking.length > 0 ? ` A study of an earlier release has no chance line: ${lacking.join(", ")}.` : ""),
    valueName: MEASURE_WORDS[measure].valueName,
    digits: decimalsOf(measure) + 1,
    ...(measure === "distance" ? { domain: [0, 1] } : { zeroLine: true }),
  });
}

const DIFFERENCE_NAMES: Record<BlockMeasure, string> = {
  beyond: "points of the gap closed beyond controls",
  distance: "the distance to the clean word",
  nextWord: "how much the next word is shielded",
};

/** The first model less each of the others, in that one's ink. */
export function modelDifferenceFigure(
  comparison: Comparison,
  errors: ComparedErrors,
  measure: BlockMeasure,
): LineChart | null {
  const found = comparison.pairs.flatMap((pair, index) => {
    const { unpaired, [measure]: compared } = pair.differences[comparison.errors.indexOf(errors)];
    return compared ? [{ pair, index, unpaired, compared }] : [];
  });
  if (found.length === 0) return null;
  const series = found.map(({ pair, index, unpaired, compared }): Series => ({
    name: `${pair.first.name} − ${pair.second.name} (${unpaired ? "unpaired" : "paired"}, N = ${compared.difference.n.toLocaleString("en")})`,
    ...lookAt(index + 1, "solid"),
    ...drawn(measure, compared.difference),
  }));
  const readings = found.map(({ pair, compared }) => {
    const reading = depthReading(pair, measure, compared);
    return reading.includes(pair.second.name) ? reading : `Against ${pair.second.name}, ${reading}`;
  });
  return depthChart(comparison, errors, series, {
    id: `models-${measure}-difference`,
    title: COMPARISON_TITLES.difference,
    reading: `This is for ${subjectOf(errors)}. ${readings.join(" ")}`,
    valueName: `difference in ${DIFFERENCE_NAMES[measure]}`,
    digits: decimalsOf(measure) + 1,
    zeroLine: true,
  });
}

function peakOf(values: readonly (number | null)[]): { value: number; depth: string } {
  const step = greatest(values.keys(), (at) => values[at] ?? -Infinity)!;
  return { value: values[step] ?? 0, depth: percent(DEPTHS[step]) };
}

/** Over several types it is the mean of their probes, among those that every model with probes has. */
export function modelProbeFigure(comparison: Comparison, errors: ComparedErrors): LineChart | null {
  const has = ({ results }: ShownStudy, group: string): boolean => results[group].probeF1 !== null;
  const probed = comparison.studies.filter(({ study }) => errors.groups.some((group) => has(study, group)));
  const groups = errors.groups.filter((group) => probed.every(({ study }) => has(study, group)));
  if (probed.length === 0 || groups.length === 0) return null;
  const curves = probed.map((one) => {
    const { results, probeQuality, model } = one.study;
    const types = groups.map((name) => typeOfGroup({ name, origin: results[name].origin })!);
    const byState = Array.from({ length: model.layers + 1 }, (_, state) =>
      mean(groups.map((group) => results[group].probeF1![state])),
    );
    const baseline = types.every((type) => Object.hasOwn(probeQuality, type))
      ? mean(types.map((type) => probeQuality[type].wordOnlyF1))
      : null;
    return { ...one, index: comparison.studies.indexOf(one), values: overDepth(byState), baseline };
  });
  const series = [
    ...curves.map((one): Series => ({ name: legendName(one), ...lookAt(one.index, "solid"), values: one.values })),
    ...curves.flatMap((one) =>
      one.baseline === null
        ? []
        : [
            chanceLine(
              one,
              one.index,
              "from the word alone",
              DEPTHS.map(() => one.baseline),
            ),
          ],
    ),
  ];
  const peaks = curves.map(({ name, values, baseline }) => {
    const { value, depth } = peakOf(values);
    return `${value.toFixed(2)} in ${name} (at ${depth} of the depth${baseline === null ? "" : `; the word alone gives ${baseline.toFixed(2)}`})`;
  });
  const titles = groups.map(groupTitle);
  const which =
    groups.length < errors.groups.length
      ? ` Only ${groups.length > 1 ? "those types have" : "that type has"} a probe in each.`
      : "";
  const figure = depthChart(comparison, { ...errors, title: listOf(titles) }, series, {
    id: "models-probe",
    title: COMPARISON_TITLES.probe,
    reading: `${groups.length > 1 ? "Averaged over" : "For"} ${errorsNamed(titles)}, the uncalibrated probe’s F1 peaks at ${listOf(peaks)}.${which}`,
    valueName: "probe F1",
    domain: [0, 1],
  });
  return {
    ...figure,
    context: [...figure.context, "The guess from the word alone was scored on the probes’ own test set."],
  };
}

export function modelAgreementFigure(comparison: Comparison, errors: ComparedErrors): LineChart {
  const curves = comparison.studies.map((one, index) => {
    const results = errors.groups.map((group) => one.study.results[group]);
    const byLayer = results[0].agreement.map((first, layer) =>
      first === null
        ? null
        : sum(results.map(({ n, agreement }) => n * agreement[layer]!)) / sum(results.map(({ n }) => n)),
    );
    // The embedding has no heads.
    const [values, chance] = [byLayer, results[0].agreementChance].map((curve) => overDepth([null, ...curve]));
    return { ...one, index, values, chance };
  });
  const series = [
    ...curves.map((one): Series => ({ name: legendName(one), ...lookAt(one.index, "solid"), values: one.values })),
    ...curves.map((one) => chanceLine(one, one.index, "chance", one.chance)),
  ];
  const ends = curves.flatMap(({ name, values, chance }) =>
    values[END] === null ? [] : [`${percent(values[END])} in ${name} (chance ${percent(chance[END]!)})`],
  );
  return depthChart(comparison, errors, series, {
    id: "models-agreement",
    title: COMPARISON_TITLES.agreement,
    reading:
      ends.length > 0
        ? `At the last layer, the Influential Head is the Robustness Head for ${listOf(ends)}.`
        : "Every head of the last layer is masked.",
    valueName: "agreement",
    domain: [0, 1],
  });
}

const ANSWERS: Record<Lead, Answer> = { first: "yes", second: "no", same: "no", neither: "no", unclear: "unclear" };

/** The errors of each row of `modelOverviewFigure`. Only a replaced word can be repaired. */
export function repairableErrors({ studies: [{ study }], errors }: Comparison): ComparedErrors[] {
  return errors.filter(({ groups }) => study.results[groups[0]].kind === "replaced").slice(0, MOST_ROWS);
}

/** A row for each error type. Null if none replaces a word. */
export function modelOverviewFigure(comparison: Comparison, pair: PairComparison): DumbbellChart | null {
  const rows = repairableErrors(comparison).map((errors) => pair.differences[comparison.errors.indexOf(errors)]);
  if (rows.length === 0) return null;
  const { first, second } = pair;
  const { ink } = lookAt(comparison.studies.indexOf(second), "solid");
  const repairs = rows
    .flatMap(({ beyond }) => (beyond ? [beyond.first, beyond.second] : []))
    .flatMap(({ points }) => [HALFWAY, END].map((step) => inUnits("beyond", points[step]).value));
  const closed: Range = [20 * Math.floor(Math.min(0, ...repairs) / 20), 20 * Math.ceil(Math.max(40, ...repairs) / 20)];
  const panel = (title: string, measure: "beyond" | "distance", step: number): DumbbellPanel => ({
    ...{ title, againstName: second.name, againstInk: ink, isShare: false, decimals: decimalsOf(measure) },
    valueName: MEASURE_WORDS[measure].valueName,
    domain: measure === "beyond" ? closed : [0, 1],
    cells: rows.map(({ [measure]: compared }) =>
      compared
        ? {
            ...inUnits(measure, compared.first.points[step]),
            n: compared.difference.n,
            against: inUnits(measure, compared.second.points[step]),
            answer: ANSWERS[compared.leads[step]],
          }
        : "no control",
    ),
  });
  return {
    kind: "dumbbells",
    id: "models-overview",
    title: `Does ${first.name} repair more than ${second.name}?`,
    reading: `${pairReading(pair)} ${unpairedNote(pair)}`,
    context: contextOf([first, second]),
    stepsName: "error type",
    steps: rows.map((row) => ({ label: row.title, name: subjectOf(row) })),
    sizes: rows.map(({ beyond, distance }) => (beyond ?? distance)!.difference.n),
    panels: [
      panel("Repairs more halfway", "beyond", HALFWAY),
      panel("Repairs more at the end", "beyond", END),
      panel("Ends nearer", "distance", END),
    ],
    digits: 2,
    notes: [],
    legend: [
      { symbol: "line", ink: "noisy", dash: "solid", label: `${first.name}, with the 95% interval` },
      { symbol: "point", ink, dash: "dashed", label: second.name },
      { symbol: "band", ink: "noisy", layers: 1, label: `${first.name} clearly leads, and so a yes` },
    ],
  };
}

/** Every chart of one kind of error. */
export function comparisonFigures(comparison: Comparison, errors: ComparedErrors): Figure[] {
  return [
    ...BLOCK_MEASURES.flatMap((measure) =>
      [modelCurvesFigure, modelDifferenceFigure].map((draw) => draw(comparison, errors, measure)),
    ),
    modelProbeFigure(comparison, errors),
    modelAgreementFigure(comparison, errors),
  ].filter((figure) => figure !== null);
}
