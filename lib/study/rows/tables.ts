import { tabulate } from "../../base/arrays.ts";
import type { StudyHeader } from "../study-file.ts";
import type { ErrorRow } from "./row.ts";

// A study's rows as flat tables. docs/studies.md lists the columns, and none may change its meaning.

export type Value = string | number | null;

export interface TableColumn {
  name: string;
  type: "text" | "integer" | "number";
}

export interface FlatTable {
  columns: TableColumn[];
  /** `index` counts the study's rows from 0. */
  recordsOf(row: ErrorRow, index: number): Value[][];
}

type Column<Item> = TableColumn & { read(item: Item): Value | undefined };

const DECIMALS = 6;

function flatten<Item>(columns: Column<Item>[], itemsOf: (row: ErrorRow, index: number) => Item[]): FlatTable {
  const tidy = (value: Value | undefined): Value =>
    typeof value === "number" ? Number(value.toFixed(DECIMALS)) : (value ?? null);
  return {
    columns,
    recordsOf: (row, index) => itemsOf(row, index).map((item) => columns.map(({ read }) => tidy(read(item)))),
  };
}

const FORMS = [
  ["standardised", ""],
  ["published", "published_"],
] as const;

/** A record for each error word. Which columns there are follows from the study's model and settings alone. */
export function errorTable({ model: { layers, kind }, settings }: StudyHeader): FlatTable {
  type Item = ErrorRow & { index: number };
  const column = (type: TableColumn["type"], name: string, read: Column<Item>["read"]): Column<Item> => ({
    name,
    type,
    read,
  });
  const byState = (name: string, read: (row: Item) => number[] | null): Column<Item>[] =>
    tabulate(layers + 1, (state) => column("number", `${name}_${state}`, (row) => read(row)?.[state]));
  const columns = [
    column("integer", "row", (row) => row.index),
    column("integer", "line", (row) => row.line),
    column("text", "clean", (row) => row.clean),
    column("text", "noisy", (row) => row.noisy),
    column("text", "type", (row) => row.type),
    column("text", "corpus_type", (row) => row.corpusType),
    column("text", "kind", (row) => row.kind),
    column("integer", "sure", (row) => (row.sure === undefined ? null : Number(row.sure))),
    column("text", "replacement", (row) => row.replacement),
    column("integer", "word", (row) => row.word),
    column("text", "clean_word", (row) => row.cleanText || null),
    column("text", "noisy_word", (row) => row.noisyText || null),
    column("text", "control_word", (row) => row.controlText),
    column("text", "tag", (row) => row.tag),
    column("integer", "clean_subwords", (row) => row.cleanSubwords),
    column("integer", "noisy_subwords", (row) => row.noisySubwords),
    ...FORMS.flatMap(([form, prefix]) => [
      ...byState(`${prefix}distance`, (row) => row[form].distance),
      ...byState(`${prefix}control_distance`, (row) => row[form].control),
      ...tabulate(layers, (layer) =>
        column("integer", `${prefix}robustness_head_${layer + 1}`, (row) => row[form].robustnessHeads[layer]),
      ),
    ]),
    ...(settings.probes === null
      ? []
      : [...byState("calibrated", (row) => row.calibrated), ...byState("probe", (row) => row.probe)]),
    ...(settings.trace || settings.damage
      ? [
          column("number", "damage", (row) => row.damage?.error ?? row.traced?.damage),
          column("number", "control_damage", (row) => (row.damage ?? row.traced)?.control),
        ]
      : []),
    ...(kind === "causal"
      ? (["clean", "noisy", "control"] as const).map((side) =>
          column("number", `${side}_surprisal`, (row) => row.surprisal?.[side]),
        )
      : []),
    ...(settings.reference
      ? (["clean", "noisy"] as const).map((side) =>
          column("text", `${side}_translation`, (row) => row.translations?.[side]),
        )
      : []),
  ];
  return flatten(columns, (row, index) => [{ ...row, index }]);
}

const HEAD_COLUMNS = {
  gain: "gain",
  excessGain: "excess_gain",
  specificGain: "specific_gain",
  influence: "influence",
} as const;

/** A record for each error word and head. The rows must have their heads. */
export function headTable({ model: { layers, heads }, settings }: StudyHeader): FlatTable {
  type Item = { row: ErrorRow; index: number; layer: number; head: number };
  const ofGrid = (name: string, gridOf: (row: ErrorRow) => number[][] | null | undefined): Column<Item> => ({
    ...{ name, type: "number" },
    read: ({ row, layer, head }) => gridOf(row)?.[layer][head],
  });
  const columns: Column<Item>[] = [
    { name: "row", type: "integer", read: ({ index }) => index },
    { name: "line", type: "integer", read: ({ row }) => row.line },
    { name: "type", type: "text", read: ({ row }) => row.type },
    { name: "layer", type: "integer", read: ({ layer }) => layer + 1 },
    { name: "head", type: "integer", read: ({ head }) => head + 1 },
    ...FORMS.flatMap(([form, prefix]) =>
      Object.entries(HEAD_COLUMNS).map(([measure, name]) =>
        ofGrid(prefix + name, (row) => row[form].heads![measure as keyof typeof HEAD_COLUMNS]),
      ),
    ),
    ...(settings.trace ? [ofGrid("protection", (row) => row.traced?.protection)] : []),
  ];
  return flatten(columns, (row, index) =>
    tabulate(layers * heads, (place) => ({ row, index, layer: Math.floor(place / heads), head: place % heads })),
  );
}
