import { groupsOf } from "../../groups.ts";
import type { ExplorerRow, Form } from "./file.ts";
import type { Certainty, SortKey } from "./selection.ts";

/** A row, with what is worked out once. */
export interface Entry {
  row: ExplorerRow;
  /** Its place among the study's rows, from 0. */
  index: number;
  /** Our group, and the corpus's own if it names another. */
  groups: string[];
  /** What a search looks through. */
  text: string;
}

export function searchable(text: string): string {
  return text.normalize("NFC").toLowerCase().replaceAll("’", "'");
}

export function entryOf(row: ExplorerRow, index: number): Entry {
  const { kind, type, corpusType, clean, noisy } = row;
  const named = groupsOf(kind, type as Parameters<typeof groupsOf>[1], corpusType ?? undefined).slice(1);
  return { row, index, groups: [type, ...named.map(({ name }) => name)], text: searchable(`${noisy}\n${clean}`) };
}

export function certaintyOf({ sure }: ExplorerRow): Certainty {
  return sure ? "sure" : "possible";
}

/** What can be brushed. Undefined where a row has no such value. */
export const MEASURES = {
  distance: (row, form) => row[form].distance.at(-1),
  control: (row, form) => row[form].control?.at(-1),
  damage: (row) => row.damage?.error,
} satisfies Record<string, (row: ExplorerRow, form: Form) => number | undefined>;

export type Measure = keyof typeof MEASURES;

export const SORT_VALUES: Record<SortKey, (row: ExplorerRow, form: Form) => number | string | undefined> = {
  line: ({ line }) => line,
  replacement: ({ replacement }) => replacement,
  subwords: ({ noisySubwords }) => noisySubwords,
  ...MEASURES,
};
