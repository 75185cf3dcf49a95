import { tabulate } from "../../base/arrays.ts";
import type { Column, LegendEntry, Scale } from "../../figures/figure.ts";
import type { TaskKind } from "../../model/task.ts";
import { TAG_NAMES } from "../../text/tag-names.ts";
import type { Tag } from "../../text/tags.ts";
import type { AttentionColumn } from "../measures/attention.ts";
import { type HeadMeasure, MEASURE_NAMES } from "../readings.ts";
import { roundMax } from "./axes.ts";

// What the head grids and attention maps of a sentence and of a study have in common.

export function headColumns(heads: number): Column[] {
  return tabulate(heads, (index) => ({ label: String(index + 1), name: `head ${index + 1}` }));
}

export function headScale(measure: HeadMeasure, values: number[][]): Scale {
  const [name, max] = [MEASURE_NAMES[measure], roundMax(values.flat())];
  return { name, max, ink: "gain", negativeInk: measure === "influence" ? undefined : "loss" };
}

/** Special tokens can take nearly all attention. On the words' scale they would be solid, or wash the words out. */
const SPECIAL_SCALE: Scale = { name: "not on words", max: 1, ink: "muted" };
export const SPECIAL_LEGEND: LegendEntry = { symbol: "ramp", scale: SPECIAL_SCALE, label: "itself, special tokens" };

type SpecialColumn = Exclude<AttentionColumn, Tag>;

const SPECIAL_ATTENTION: Record<SpecialColumn, Column> = {
  self: { label: "itself", name: "the error word itself", scale: SPECIAL_SCALE, divided: true },
  prefix: { label: "prefix", name: "the task prefix or language tag", scale: SPECIAL_SCALE },
  end: { label: "end", name: "the end of sentence", scale: SPECIAL_SCALE },
};

const START: Column = { label: "start", name: "the token that starts the text", scale: SPECIAL_SCALE };

export function tagColumn(key: AttentionColumn): Column {
  return key in TAG_NAMES ? { label: key, name: TAG_NAMES[key as Tag] } : SPECIAL_ATTENTION[key as SpecialColumn];
}

/** Only a translator has a task prefix or a language tag. */
export function attentionColumn(key: AttentionColumn, kind: TaskKind): Column {
  return key === "prefix" && kind !== "translate" ? START : tagColumn(key);
}

/** The special tokens around a sentence. A decoder-only model has none after it. */
export function tokenColumns(kind: TaskKind): ("prefix" | "end")[] {
  return kind === "causal" ? ["prefix"] : ["prefix", "end"];
}
