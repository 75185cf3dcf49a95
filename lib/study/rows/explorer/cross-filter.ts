import type { Range } from "../../../figures/figure.ts";
import { cellKey, type Entry, searchable } from "./entry.ts";
import type { Form } from "./file.ts";
import { type Measure, numberAt, type Numbers } from "./numbers.ts";
import { FILTER_NAMES, type FilterName, type Filters, filtersSet, type Question } from "./selection.ts";

type Test = (entry: Entry) => boolean;

const within =
  (measure: Measure) =>
  ([low, high]: Range, numbers: Numbers): Test =>
  ({ index }) => {
    const value = numberAt(numbers[measure], index);
    return low <= value && value <= high;
  };

const TESTS: { [Name in FilterName]-?: (value: NonNullable<Filters[Name]>, numbers: Numbers, form: Form) => Test } = {
  search(typed) {
    const wanted = searchable(typed);
    return ({ text }) => text.includes(wanted);
  },
  replacement: (name) => (entry) => entry.replacement === name,
  certainty: (certainty) => (entry) => entry.certainty === certainty,
  subwords: (count) => (entry) => entry.subwords === count,
  head({ layer, head }, { robustnessHeads }) {
    const isLayer = layer >= 1 && layer <= robustnessHeads.width;
    return ({ index }) => isLayer && numberAt(robustnessHeads, index, layer - 1) === head;
  },
  attention(cell, _, form) {
    const key = cellKey(cell);
    return ({ attended }) => attended[form].includes(key);
  },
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
    numbers: Numbers,
    question: Question,
  ) {
    const tests: [Clause, Test][] = [
      ["type", ({ groups }) => question.allTypes || groups.includes(question.group)],
      ...filtersSet(question).map((name): [Clause, Test] => [
        name,
        TESTS[name](question[name] as never, numbers, formOf(question)),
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
