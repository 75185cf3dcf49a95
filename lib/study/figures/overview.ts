import { capitalised, counted, percent, statePhrase } from "../../base/format.ts";
import type { Answer, Dumbbell, DumbbellChart, DumbbellPanel, Range } from "../../figures/figure.ts";
import { describeMask, describeModel, roundMax } from "../../sentence/figures/axes.ts";
import { groupTitle } from "../groups.ts";
import { hasStandardised } from "../shown.ts";
import type { Study, StudyResult } from "../study-file.ts";
import { ERROR_SETS, type ErrorSet, type Evidence, evidenceOf, noticed, repaired, survived } from "../verdicts.ts";
import { errorsNamed, outputName } from "./names.ts";

export const OVERVIEW_TITLE = "Which errors does this model notice, repair and survive?";

/** A corpus can name many more types. Ours come first, and then its largest. */
const MOST_ROWS = 24;
/** More types than this are counted, not named. */
const MOST_NAMED = 4;
const NO_OUTPUT = "no output";

/** The group of each row. */
export function overviewGroups({ results }: Study): string[] {
  return Object.keys(results).slice(0, MOST_ROWS);
}

export function tellsSureErrors({ results }: Study): boolean {
  return Object.values(results).every(({ outcomes }) => outcomes);
}

const isDrawn = (cell: Dumbbell | string): cell is Dumbbell => typeof cell !== "string";

/** The same whichever errors are chosen, so that a choice moves the points and not the axis. */
function damageDomain(results: StudyResult[]): Range {
  const cells = results.flatMap((result) =>
    ERROR_SETS.flatMap((errors) => {
      const evidence = evidenceOf(result, errors);
      return (evidence && survived(evidence)) ?? [];
    }),
  );
  return [0, roundMax(cells.flatMap(({ value, against }) => [1.05 * value, 1.05 * (against?.value ?? 0)]))];
}

/** A gap can also grow. */
function closedDomain(cells: DumbbellPanel["cells"]): Range {
  const values = cells.filter(isDrawn).flatMap(({ value, against }) => [value, against?.value ?? 0]);
  return [Math.min(0, Math.floor(4 * Math.min(...values)) / 4), 1];
}

function panelsOf(study: Study, results: StudyResult[], errors: ErrorSet): DumbbellPanel[] {
  const cellsOf = (cell: (evidence: Evidence, result: StudyResult) => Dumbbell | string): DumbbellPanel["cells"] =>
    results.map((result) => {
      const evidence = evidenceOf(result, errors);
      return evidence ? cell(evidence, result) : `no ${errors} errors`;
    });
  const hasOutput = study.model.kind !== "masked";
  const closed = cellsOf((evidence, result) => {
    if (result.kind !== "replaced") return "no gap to close";
    return repaired(evidence, result) ?? (result.standardised ? "no control" : "not measured");
  });
  return [
    {
      title: "Noticed",
      valueName: `share that a probe flags at ${statePhrase(study.model.layers)}`,
      againstName: "correct words",
      againstInk: "clean",
      isShare: true,
      domain: [0, 1],
      cells: cellsOf((evidence, result) => noticed(evidence, result) ?? (result.probe ? "not calibrated" : "no probe")),
    },
    {
      title: "Repaired",
      valueName: "share closed of the gap to the right word",
      againstName: "controls",
      againstInk: "control",
      isShare: true,
      domain: closedDomain(closed),
      cells: closed,
    },
    {
      title: "Survived",
      valueName: hasOutput ? `damage to ${outputName(study.model)}, in nats` : "it neither translates nor predicts",
      againstName: "controls",
      againstInk: "control",
      isShare: false,
      domain: damageDomain(results),
      cells: cellsOf((evidence) => survived(evidence) ?? (hasOutput ? "not measured" : NO_OUTPUT)),
    },
  ];
}

interface Wording {
  /** As in "notices". */
  verb: string;
  /** Which types have an answer, where some have none, as in "with a probe". */
  which: string;
  /** Follows the types whose answer is yes. */
  how: string;
  /** The sentence for a panel with no answer. */
  lacking: string;
}

/** What one panel's answers come to. */
function answersIn({ cells }: DumbbellPanel, titles: string[], { verb, which, how, lacking }: Wording): string {
  const named = (wanted: Answer): string[] =>
    titles.filter((_, row) => isDrawn(cells[row]) && cells[row].answer === wanted);
  const [yes, no, unclear] = [named("yes"), named("no"), named("unclear")];
  const answered = yes.length + no.length + unclear.length;
  if (answered === 0) return lacking;
  const types = `${answered} types${answered < titles.length ? ` ${which}` : ""}`;
  const some = (names: string[], type?: "disjunction"): string =>
    names.length <= MOST_NAMED ? errorsNamed(names, type) : `${names.length} of the ${types}`;
  const all = yes.length === answered && answered > 2;
  const others =
    no.length <= MOST_NAMED
      ? some(no, "disjunction")
      : `${unclear.length > 0 ? `${no.length} other` : `the other ${no.length}`} types`;
  // "5 of the 12 types" says by itself that the rest are a no.
  const isImplied = Math.min(yes.length, no.length) > MOST_NAMED && unclear.length === 0;
  const clauses = [
    yes.length > 0 && `it ${verb}s ${all ? `all ${types}` : some(yes)}${how}`,
    no.length > 0 &&
      !isImplied &&
      (yes.length > 0 ? `but not ${others}` : `it does not ${verb} ${some(no, "disjunction")}${how}`),
  ].filter(Boolean);
  if (clauses.length === 0) return `There are too few errors to tell whether it ${verb}s any.`;
  return `${capitalised(clauses.join(", "))}${unclear.length > 0 ? `; ${some(unclear)} are too few to tell` : ""}.`;
}

/** A yes must not be taken for "always" or "wholly". */
function yesRange({ cells }: DumbbellPanel, whole: string): string {
  const shares = cells.filter(isDrawn).flatMap(({ answer, value }) => (answer === "yes" ? [value] : []));
  const ends = new Set([Math.min(...shares), Math.max(...shares)].map(percent));
  return shares.length > 0 ? ` (${[...ends].join(" to ")} of the ${whole})` : "";
}

/** A value with no interval, as of a single error, is not held up as the least or the most. */
function damageRange({ cells }: DumbbellPanel, titles: string[]): string[] {
  const ranked = cells
    .flatMap((cell, row) =>
      isDrawn(cell) && cell.interval ? [{ nats: cell.value, errors: errorsNamed([titles[row]]) }] : [],
    )
    .sort((a, b) => a.nats - b.nats);
  if (ranked.length < 2) return [];
  const [least, most] = [ranked[0], ranked.at(-1)!];
  const among = ranked.length < cells.filter(isDrawn).length ? "Among types with several errors, the" : "The";
  return [
    `${among} damage runs from ${least.nats.toFixed(1)} nats for ${least.errors} to ${most.nats.toFixed(1)} for ${most.errors}.`,
  ];
}

function readingOf([notice, repair, survival]: DumbbellPanel[], titles: string[]): string {
  const answers = [notice, repair, survival].flatMap(({ cells }) =>
    cells.filter(isDrawn).flatMap((cell) => cell.answer ?? []),
  );
  const isAllUnclear = new Set(answers).size === 1 && answers[0] === "unclear";
  const sentences = [
    answersIn(notice, titles, {
      verb: "notice",
      which: notice.cells.includes("no probe") ? "that have a probe" : "measured",
      how: yesRange(notice, "time"),
      lacking: "No calibrated probe covers these errors.",
    }),
    answersIn(repair, titles, {
      verb: "repair",
      which: repair.cells.filter((cell) => !isDrawn(cell)).every((why) => why === "no gap to close")
        ? "that replace a word"
        : "measured",
      how: yesRange(repair, "way"),
      lacking: "None can be called repaired, which takes a replaced word and a control.",
    }),
    answersIn(survival, titles, {
      verb: "survive",
      which: "measured against a control",
      how: " better than a change of meaning",
      lacking: survival.cells.some(isDrawn)
        ? "Their damage has no control to be judged by."
        : survival.cells.includes(NO_OUTPUT)
          ? "It has no output that an error could damage, so there is nothing to survive."
          : "Their damage was not measured.",
    }),
  ];
  const said = isAllUnclear ? ["There are too few errors of any one type to tell."] : sentences;
  return [...said, ...damageRange(survival, titles)].join(" ");
}

/** What the picture leaves out, in sentences. */
export function overviewLacks(study: Study): string[] {
  const others = Object.keys(study.results).length - MOST_ROWS;
  const lacks = hasStandardised(study)
    ? "does not tell sure errors from possible ones, and has no intervals for the shares closed"
    : "has neither calibrated probes nor the standardised distance";
  return [
    ...(tellsSureErrors(study) ? [] : [`This study is of an earlier release, so it ${lacks}.`]),
    ...(others > 0 ? [`It leaves out the corpus’s ${counted(others, "smallest type")}.`] : []),
  ];
}

/** A row for each error type. It is always by the calibrated probes and the standardised distance. */
export function overviewFigure(study: Study, wanted: ErrorSet = "all"): DumbbellChart {
  const { model, corpus, settings, sentences, partial } = study;
  const errors = tellsSureErrors(study) ? wanted : "all";
  const groups = overviewGroups(study);
  const [titles, results] = [groups.map(groupTitle), groups.map((group) => study.results[group])];
  const panels = panelsOf(study, results, errors);
  const sizes = results.map((result) => evidenceOf(result, errors)?.n ?? 0);
  const reading = sizes.some(Boolean)
    ? (errors === "all" ? "" : `These are the ${errors} errors. `) + readingOf(panels, titles)
    : `This study has no ${errors} errors.`;
  return {
    kind: "dumbbells",
    id: errors === "all" ? "overview" : `overview-${errors}`,
    title: OVERVIEW_TITLE,
    reading,
    context: [
      `Corpus: ${corpus.name}, ${counted(sentences, "sentence")}${partial ? " (partial)" : ""}, seed ${settings.seed}; ${errors} errors`,
      `Model: ${describeModel(model)}`,
      `Mask: ${describeMask(settings)}`,
      "Probes: calibrated. Distance: standardised",
      ...overviewLacks(study),
    ],
    stepsName: "error type",
    steps: titles.map((title) => ({ label: title, name: errorsNamed([title]) })),
    sizes,
    panels,
    digits: 2,
    notes: [],
    legend: [
      { symbol: "line", ink: "noisy", dash: "solid", label: "errors, with the 95% interval" },
      { symbol: "band", ink: "noisy", layers: 1, label: "a clear lead, and so a yes" },
      { symbol: "point", ink: "clean", dash: "dashed", label: "correct words" },
      { symbol: "point", ink: "control", dash: "dashed", label: "controls: good grammar, another meaning" },
    ],
  };
}
