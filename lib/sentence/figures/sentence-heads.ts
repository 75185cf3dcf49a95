import { quoted } from "../../base/format.ts";
import type { Cell, Heatmap, LegendEntry, Mark } from "../../figures/figure.ts";
import { MARK_NAMES } from "../../figures/values.ts";
import { formatHead, type Head, isMasked } from "../../model/mask.ts";
import { TAGS } from "../../text/tags.ts";
import type { ErrorAnalysis } from "../analysis.ts";
import { type AttentionColumn, attentionToTags, type WordAttention } from "../measures/attention.ts";
import {
  atReadWord,
  attentionReading,
  canBeRepaired,
  HEAD_MEASURES,
  type HeadMeasure,
  headReading,
  leadingHeads,
  MEASURE_NAMES,
  nearTie,
  seenWords,
} from "../readings.ts";
import { layerSteps, roundMax } from "./axes.ts";
import { attentionColumn, headColumns, headScale, SPECIAL_LEGEND, tokenColumns } from "./columns.ts";
import { ghostLegend, sentenceContext, type Subject, TITLES, wordColumns } from "./sentence.ts";

/** With no control, the cells of specific gain are blank. */
export function headFigure({ analysis, error, unmasked }: Subject, measure: HeadMeasure, selected?: Head): Heatmap {
  const { model, mask } = analysis;
  const others = HEAD_MEASURES.filter((other) => other !== measure && error[other]);
  const grid = error[measure];
  const cells = error.gain.map((values, index) => {
    const layer = index + 1;
    const [robust, influential] = [error.robustness, error.influence].map((grid) =>
      leadingHeads(grid[index], layer, analysis),
    );
    return values.map((_, column): Cell | null => {
      if (!grid) return null;
      const head = column + 1;
      const marks: Mark[] = [];
      if (robust.includes(head)) marks.push(head === robust[0] ? "robustness" : "robustnessTie");
      if (influential.includes(head)) marks.push(head === influential[0] ? "influential" : "influentialTie");
      if (isMasked(mask, layer, head)) marks.push("masked");
      if (selected?.layer === layer && selected.head === head) marks.push("selected");
      const details = Object.fromEntries(others.map((other) => [MEASURE_NAMES[other], error[other]![index][column]]));
      return { value: grid[index][column], ghost: unmasked?.[measure]?.[index][column], marks, details };
    });
  });
  const named = (symbol: Mark): LegendEntry => ({ symbol, label: MARK_NAMES[symbol] });
  return {
    kind: "heatmap",
    id: `heads-${measure}`,
    title: canBeRepaired(error) ? TITLES.heads : "Which heads hold it back?",
    reading: atReadWord(analysis, error, headReading(error, measure, mask)),
    context: sentenceContext(analysis, error),
    steps: layerSteps(model.layers),
    digits: 4,
    columnsName: "head",
    columns: headColumns(model.heads),
    cells,
    // From the unmasked result, so that the scale holds still while heads are toggled.
    scale: headScale(measure, (unmasked ?? error)[measure] ?? []),
    notes: [],
    legend: [
      named("robustness"),
      named("influential"),
      { symbol: "robustnessTie", label: "" },
      { symbol: "influentialTie", label: `near ties, within ${nearTie(analysis)}` },
      ...(mask.length > 0 ? [named("masked")] : []),
      ...ghostLegend(analysis),
    ],
  };
}

/** By layer: the Robustness Head, unless the user chose another there. Null where every head is masked. */
export function shownHeads({ robustnessHeads }: ErrorAnalysis, selected?: Head): (number | null)[] {
  return robustnessHeads.map((head, index) => (selected?.layer === index + 1 ? selected.head : head));
}

export function attentionFigure(
  { analysis, error, unmasked }: Subject,
  by: "tags" | "words",
  selected?: Head,
): Heatmap {
  const { kind } = analysis.model;
  const tags = seenWords(analysis, error).map(({ tag }) => tag);
  const tokens = tokenColumns(kind);
  const present = TAGS.filter((tag) => tags.some((other, word) => other === tag && word !== error.word));
  const keys: AttentionColumn[] = [...present, "self", ...tokens];

  const attentionBy = (source: ErrorAnalysis, chosen?: Head): (WordAttention | null)[] =>
    shownHeads(source, chosen).map((head, layer) => (head ? source.headAttention[layer][head - 1] : null));
  function valuesOf(attention: WordAttention | null): number[] | null {
    if (!attention) return null;
    const words = attention.words.slice(0, tags.length);
    if (by === "words") return [...words, ...tokens.map((key) => attention[key])];
    const cells = attentionToTags({ ...attention, words }, tags, error.word);
    return keys.map((key) => cells[key]!);
  }

  const shown = attentionBy(error, selected);
  const ghosts = unmasked && attentionBy(unmasked, selected).map(valuesOf);
  const columns =
    by === "tags"
      ? keys.map((key) => ({
          ...attentionColumn(key, kind),
          ...(key === "self" && error.after ? { name: "the word that is read" } : {}),
        }))
      : [
          ...wordColumns(analysis, error).slice(0, tags.length),
          ...tokens.map((key) => ({ ...attentionColumn(key, kind), divided: key === "prefix" })),
        ];

  const onWords = attentionBy(unmasked ?? error).flatMap(
    (row) => valuesOf(row)?.slice(0, -tokens.length - (by === "tags" ? 1 : 0)) ?? [],
  );
  const rows = shown.filter((row) => row !== null);
  const who = selected ? "The heads shown" : "The Robustness Heads";
  return {
    kind: "heatmap",
    id: `attention-${by}`,
    title: TITLES.attention,
    reading: atReadWord(analysis, error, attentionReading(analysis, error, rows, { who, by })),
    context: sentenceContext(analysis, error),
    steps: layerSteps(analysis.model.layers),
    digits: 3,
    columnsName: by === "tags" ? "tag" : "word",
    columns,
    cells: shown
      .map(valuesOf)
      .map((values, layer) =>
        columns.map((_, column) => values && { value: values[column], ghost: ghosts?.[layer]?.[column] }),
      ),
    focus: by === "words" ? error.word : undefined,
    scale: { name: "attention per word", max: onWords.length > 0 ? roundMax(onWords) : 1, ink: "attention" },
    notes: [{ label: "head", name: "head", values: shownHeads(error, selected).map((head) => String(head ?? "none")) }],
    legend: [SPECIAL_LEGEND, ...ghostLegend(analysis)],
  };
}

export function headTitle({ layer, head }: Head): string {
  return `Where layer ${layer}, head ${head} looks`;
}

/** One head's attention over the words. */
export function headAttentionFigure(subject: Subject, head: Head): Heatmap {
  const figure = attentionFigure(subject, "words", head);
  const only = <T>(byLayer: T[]): T[] => [byLayer[head.layer - 1]];
  const { analysis, error } = subject;
  return {
    ...figure,
    id: `attention-${formatHead(head)}`,
    title: headTitle(head),
    reading: `Its attention from ${quoted(analysis.words[error.word].text)} to each word.`,
    steps: only(figure.steps),
    cells: only(figure.cells),
    notes: [],
  };
}
