import type { Range } from "../../figures/figure.ts";
import { formatHead, parseHead } from "../../model/mask.ts";
import {
  type Attended,
  CERTAINTIES,
  type RowSelection,
  type Sort,
  SORT_KEYS,
} from "../../study/rows/explorer/selection.ts";
import { ATTENTION_COLUMNS } from "../../study/study-file.ts";
import { choiceField, type Field, type Fields, switchField } from "./link-format.ts";

// The keys of the corpus page's link that belong to its explorer.

export interface ExplorerView extends RowSelection {
  /** The rows are shown. A filter shows them too. */
  explore: boolean;
}

function optionalField<T>(
  key: string,
  parse: (text: string) => T | null,
  format: (value: T) => string,
): Field<T | undefined> {
  return {
    key,
    absent: undefined,
    read: (text, complain) => parse(text) ?? void complain(),
    write: (value) => (value === undefined ? undefined : format(value)),
  };
}

const wordsField = (key: string): Field<string | undefined> => optionalField(key, (text) => text || null, String);

function parseRange(text: string): Range | null {
  const [low, high] = /^(\d+(?:\.\d+)?):(\d+(?:\.\d+)?)$/.exec(text)?.slice(1).map(Number) ?? [];
  return low <= high ? [low, high] : null;
}

const rangeField = (key: string): Field<Range | undefined> => optionalField(key, parseRange, (ends) => ends.join(":"));

function parseAttended(text: string): Attended | null {
  const [, layer, name] = /^([1-9]\d{0,3}):(\w+)$/.exec(text) ?? [];
  const column = ATTENTION_COLUMNS.find((known) => known === name);
  return column ? { layer: Number(layer), column } : null;
}

const BY_LINE: Sort = { by: "line", descending: false };

const sortField: Field<Sort> = {
  key: "sort",
  absent: BY_LINE,
  read(text, complain) {
    const by = SORT_KEYS.find((key) => key === text.replace(/^-/, ""));
    if (!by) complain();
    return by ? { by, descending: text.startsWith("-") } : BY_LINE;
  },
  write: ({ by, descending }) => (descending ? `-${by}` : by === BY_LINE.by ? undefined : by),
};

export const SELECTION_FIELDS: Fields<ExplorerView> = {
  search: wordsField("search"),
  replacement: wordsField("replacement"),
  certainty: choiceField("certainty", CERTAINTIES, undefined),
  subwords: optionalField("subwords", (text) => (/^\d{1,3}$/.test(text) ? Number(text) : null), String),
  head: optionalField("head", parseHead, formatHead),
  attention: optionalField("attends", parseAttended, ({ layer, column }) => `${layer}:${column}`),
  last: rangeField("last"),
  control: rangeField("control"),
  damage: rangeField("damage"),
  allTypes: switchField("all"),
  sort: sortField,
  // Last, since mail and chat programs cut a full stop off the end of a link, and a search may end with one.
  explore: switchField("explore"),
};
