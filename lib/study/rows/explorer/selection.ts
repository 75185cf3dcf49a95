import { counted, quoted } from "../../../base/format.ts";
import type { Range } from "../../../figures/figure.ts";
import type { Head } from "../../../model/mask.ts";
import { tagColumn } from "../../../sentence/figures/columns.ts";
import type { AttentionColumn } from "../../../sentence/measures/attention.ts";

export const CERTAINTIES = ["sure", "possible"] as const;
export type Certainty = (typeof CERTAINTIES)[number];

/** A cell of the attention map. */
export interface Attended {
  layer: number;
  column: AttentionColumn;
}

/** An error word is selected if it passes every filter that is set. */
export interface Filters {
  /** Text in either sentence, in any case. */
  search?: string;
  replacement?: string;
  certainty?: Certainty;
  /** Of the noisy word that is measured. */
  subwords?: number;
  /** It is its layer's Robustness Head. */
  head?: Head;
  /** The layer's Robustness Head attends most there. */
  attention?: Attended;
  /** The last distance, its control's, and the damage. Both ends are included. */
  last?: Range;
  control?: Range;
  damage?: Range;
}

export type FilterName = keyof Filters;

export const SORT_KEYS = ["line", "replacement", "subwords", "distance", "control", "damage"] as const;
export type SortKey = (typeof SORT_KEYS)[number];

export interface Sort {
  by: SortKey;
  descending: boolean;
}

export interface RowSelection extends Filters {
  /** The table takes in every error type, and not only that of the charts. */
  allTypes: boolean;
  sort: Sort;
}

/** What the explorer is asked. */
export interface Question extends RowSelection {
  group: string;
  published: boolean;
}

const span = ([low, high]: Range): string => `${low} to ${high}`;

const WORDINGS: { [Name in FilterName]-?: (value: NonNullable<Filters[Name]>) => string } = {
  search: quoted,
  replacement: (name) => name,
  certainty: (certainty) => `${certainty} errors`,
  subwords: (count) => counted(count, "subword"),
  head: ({ layer, head }) => `Robustness Head ${layer}.${head}`,
  attention: ({ layer, column }) => `layer ${layer} attends most to ${tagColumn(column).name}`,
  last: (range) => `last distance ${span(range)}`,
  control: (range) => `control’s distance ${span(range)}`,
  damage: (range) => `damage ${span(range)}`,
};

export const FILTER_NAMES = Object.keys(WORDINGS) as FilterName[];

export const NO_FILTERS: Filters = Object.fromEntries(FILTER_NAMES.map((name) => [name, undefined]));

export function filtersSet(filters: Filters): FilterName[] {
  return FILTER_NAMES.filter((name) => filters[name] !== undefined);
}

/** One of those that are set, in words. */
export function describeFilter(filters: Filters, name: FilterName): string {
  return WORDINGS[name](filters[name] as never);
}
