import type { Range } from "../../../figures/figure.ts";
import { certaintyOf, type Entry, type Measure, MEASURES, searchable } from "./entry.ts";
import type { Form } from "./file.ts";
import { FILTER_NAMES, type FilterName, type Filters, filtersSet, type Question } from "./selection.ts";

type Test = (entry: Entry) => boolean;

const within =
  (measure: Measure) =>
  ([low, high]: Range, form: Form): Test =>
  ({ row }) => {
    const value = MEASURES[measure](row, form);
    return value !== undefined && low <= value && value <= high;
  };

const TESTS: { [Name in FilterName]-?: (value: NonNullable<Filters[Name]>, form: Form) => Test } = {
  search(typed) {
    const wanted = searchable(typed);
    return ({ text }) => text.includes(wanted);
  },
  replacement: (name) => (entry) => entry.row.replacement === name,
  certainty: (certainty) => (entry) => certaintyOf(entry.row) === certainty,
  subwords: (count) => (entry) => entry.row.noisySubwords === count,
  head: (wanted, form) => (entry) => entry.row[form].robustnessHeads[wanted.layer - 1] === wanted.head,
  attention: (cell, form) => (entry) => entry.row[form].explored.attended[cell.layer - 1]?.includes(cell.column),
  last: within("distance"),
  control: within("control"),
  damage: within("damage"),
};

/** The error type narrows the rows as a filter does. */
type Clause = FilterName | "type";

const bitOf = (clause: Clause): number => 1 << ["type", ...FILTER_NAMES].indexOf(clause);

export function formOf({ published }: Pick<Question, "published">): Form {
  return published ? "published" : "standardised";
}

/** Knows which filters each row fails, so that a chart or a list can leave out its own, and still show the other choices. */
export class CrossFilter {
  private readonly failed: Uint16Array;

  constructor(
    private readonly entries: readonly Entry[],
    question: Question,
  ) {
    const tests: [Clause, Test][] = [
      ["type", ({ groups }) => question.allTypes || groups.includes(question.group)],
      ...filtersSet(question).map((name): [Clause, Test] => [
        name,
        TESTS[name](question[name] as never, formOf(question)),
      ]),
    ];
    this.failed = new Uint16Array(entries.length);
    for (const [clause, passes] of tests) {
      const bit = bitOf(clause);
      for (const entry of entries) if (!passes(entry)) this.failed[entry.index] |= bit;
    }
  }

  passes({ index }: Entry): boolean {
    return this.failed[index] === 0;
  }

  /** Those that pass all filters but these, in the order of the entries. */
  passing(...ignored: Clause[]): Entry[] {
    const counted = ~ignored.reduce((bits, clause) => bits | bitOf(clause), 0);
    return this.entries.filter(({ index }) => (this.failed[index] & counted) === 0);
  }

  /** Those of the type that some filter leaves out. */
  others(): Entry[] {
    const type = bitOf("type");
    return this.entries.filter(({ index }) => this.failed[index] > 0 && (this.failed[index] & type) === 0);
  }
}
