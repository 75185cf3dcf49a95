import { ascending, descending } from "d3";
import { formatHead } from "../../../model/mask.ts";
import { knownLanguage } from "../../../text/languages.ts";
import { hasUnseenControls } from "../../shown.ts";
import type { RepairResult, Study } from "../../study-file.ts";
import { csvHeader, csvRecords } from "../csv.ts";
import { errorTable } from "../tables.ts";
import { cloudOf, type RowCloud, upAxis } from "./cloud.ts";
import { CrossFilter, formOf } from "./cross-filter.ts";
import { type Entry, entryOf } from "./entry.ts";
import type { ExplorerRow, Form } from "./file.ts";
import { type ListedRow, listedRow } from "./listed-row.ts";
import { numberAt, type Numbers, numbersOf } from "./numbers.ts";
import { curvesOf, headCountsOf, headsOf, replacementsOf, type RowCurves, type RowHeads } from "./row-results.ts";
import { type FilterName, filtersSet, type Question, type SortKey } from "./selection.ts";

/** How many rows each choice of a filter would leave. A choice that would leave none is absent. */
export type Counts = Map<string, number>;

export interface Answer {
  question: Question;
  /** How many rows are selected, and how many would be with no filter. */
  count: number;
  total: number;
  /** A head is written as in `3.5`. Only the commonest replacements are counted. */
  counts: Record<"type" | "replacement" | "certainty" | "subwords" | "head", Counts>;
  cloud: RowCloud;
  /** These three are of the question's group alone. Empty if that leaves no row, or if no filter is set. The last two ignore their own filter. */
  curves: RowCurves | null;
  heads: RowHeads | null;
  replacements: RepairResult["replacements"];
  /** How many rows those replacements were taken from. */
  replaced: number;
  firstRows: ListedRow[];
}

/** Enough to fill a table's window. */
const FIRST_ROWS = 30;
const MOST_REPLACEMENTS = 100;
const CSV_WINDOW = 2048;

/** Undefined where the row has no such value. */
function sortValue(entry: Entry, by: SortKey, numbers: Numbers): number | string | undefined {
  if (by === "line") return entry.index;
  if (by === "replacement" || by === "subwords") return entry[by];
  const value = numberAt(numbers[by], entry.index);
  return Number.isNaN(value) ? undefined : value;
}

function countsOf(entries: readonly Entry[], choicesOf: (entry: Entry) => readonly string[]): Counts {
  const counts: Counts = new Map();
  for (const entry of entries) for (const choice of choicesOf(entry)) counts.set(choice, (counts.get(choice) ?? 0) + 1);
  return counts;
}

/** Its name stays, since the control's damage is of the whole sentence and still holds. */
function withoutControl(row: ExplorerRow): ExplorerRow {
  const { standardised, published } = row;
  return { ...row, standardised: { ...standardised, control: null }, published: { ...published, control: null } };
}

/** Keeps the last result, since questions mostly repeat. */
function lastOf<Key, Result>(work: (key: Key) => Result): (key: Key) => Result {
  let last: { text: string; result: Result } | undefined;
  return (key) => {
    const text = JSON.stringify(key);
    if (last?.text !== text) last = { text, result: work(key) };
    return last.result;
  };
}

/** Answers questions about a study's rows. No answer grows with their number, so a page can take it from a Worker. */
export class Explorer {
  private readonly entries: Entry[];
  private readonly numbers: Record<Form, Numbers>;
  private readonly axis: ReturnType<typeof upAxis>;

  constructor(
    private readonly study: Study,
    stored: readonly ExplorerRow[],
  ) {
    const rows = stored.map((row) => (hasUnseenControls(study, row) ? withoutControl(row) : row));
    this.entries = rows.map(entryOf);
    this.numbers = {
      standardised: numbersOf(rows, "standardised", study.model),
      published: numbersOf(rows, "published", study.model),
    };
    this.axis = upAxis(this.numbers.published);
  }

  answer(question: Question): Answer {
    const { filter, selected } = this.filtered(question);
    const [numbers, { model }, others] = [this.numbers[formOf(question)], this.study, filter.others()];
    // With no filter the charts are the study's own, and need no sums.
    const isFiltered = filtersSet(question).length > 0;
    const charted = (...ignored: FilterName[]): Entry[] =>
      isFiltered ? filter.passing(...ignored).filter(({ groups }) => groups.includes(question.group)) : [];
    const [forCurves, forHeads, forReplacements] = [charted(), charted("head"), charted("replacement")];
    const isListed = (name: string, place: number): boolean =>
      place < MOST_REPLACEMENTS || name === question.replacement;
    const replacements = [
      ...countsOf(filter.passing("replacement"), ({ replacement }) => (replacement ? [replacement] : [])),
    ]
      .sort(([a, first], [b, second]) => second - first || ascending(a, b))
      .filter(([name], place) => isListed(name, place));
    const heads = headCountsOf(filter.passing("head"), numbers, model).flatMap((counts, layer) =>
      counts.map((count, head) => [formatHead({ layer: layer + 1, head: head + 1 }), count] as const),
    );
    return {
      question,
      count: selected.length,
      total: selected.length + others.length,
      counts: {
        // Another type has other replacements, so choosing it drops that filter.
        type: countsOf(filter.passing("type", "replacement"), ({ groups }) => groups),
        replacement: new Map(replacements),
        certainty: countsOf(filter.passing("certainty"), ({ certainty }) => [certainty]),
        subwords: countsOf(filter.passing("subwords"), ({ subwords }) => [String(subwords)]),
        head: new Map(heads.filter(([, count]) => count > 0)),
      },
      cloud: cloudOf(this.axis, filter.passing(), others, numbers),
      curves: forCurves.length > 0 ? curvesOf(forCurves, numbers, model) : null,
      heads: forHeads.length > 0 ? headsOf(forHeads, numbers, model) : null,
      replacements: replacementsOf(forReplacements, numbers).filter(({ name }, place) => isListed(name, place)),
      replaced: forReplacements.length,
      firstRows: this.rows(question, 0, FIRST_ROWS),
    };
  }

  rows(question: Question, start: number, end: number): ListedRow[] {
    const language = knownLanguage(this.study.model.source);
    const { selected } = this.filtered(question);
    return selected.slice(start, end).map((entry) => listedRow(entry, formOf(question), language));
  }

  /** The selected rows in the table's order, with the columns of a study's table of error words. */
  csv(question: Question): Blob {
    const { columns, recordsOf } = errorTable(this.study);
    const { selected } = this.filtered(question);
    const parts = [csvHeader(columns)];
    for (let start = 0; start < selected.length; start += CSV_WINDOW)
      parts.push(csvRecords(selected.slice(start, start + CSV_WINDOW).flatMap((one) => recordsOf(one.row, one.index))));
    return new Blob(parts, { type: "text/csv" });
  }

  /** Rows that lack the value come last either way, and ties stay in the corpus's order. */
  private readonly sorted = lastOf(({ sort, published }: Pick<Question, "sort" | "published">): Entry[] => {
    const values = this.entries.map((entry) => sortValue(entry, sort.by, this.numbers[formOf({ published })]));
    const order = sort.descending ? descending : ascending;
    const has = ({ index }: Entry): boolean => values[index] !== undefined;
    return [
      ...this.entries.filter(has).sort((a, b) => order(values[a.index], values[b.index])),
      ...this.entries.filter((entry) => !has(entry)),
    ];
  });

  private readonly filtered = lastOf((question: Question): { filter: CrossFilter; selected: Entry[] } => {
    const filter = new CrossFilter(this.entries, this.numbers[formOf(question)], question);
    const sorted = this.sorted({ sort: question.sort, published: question.published });
    return { filter, selected: sorted.filter((entry) => filter.passes(entry)) };
  });
}
