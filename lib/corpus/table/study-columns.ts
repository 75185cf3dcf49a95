import { UserError } from "../../base/errors.ts";
import type { ReadOptions } from "../entry.ts";
import { ReadingError } from "../reading-error.ts";
import type { Role } from "../reading.ts";
import { areVersions, cellOf, endsSentence, isProse, isText, mostly, textColumns } from "./cells.ts";
import { languageNamed, NAMES, nameWords, plainName } from "./column-names.ts";
import { choiceNeeded, type Columns, listed, pickColumns, type Table } from "./table.ts";

const PAIR: Role[] = ["clean", "noisy"];
const MAX_LEADING_COLUMNS = 5;
/** A longer third cell is a comment or a translation, not an error type. */
export const MAX_TYPE_WORDS = 3;

/** The columns of a study's table: the user's, or those that its header names, or those that its cells show. */
export function studyColumns(table: Table, options: ReadOptions): Columns {
  const { columns } = options;
  if (columns?.length === 1) return pickColumns(table, columns, ["sentence"], 1);
  if (columns) return withExtras(table, pickColumns(table, columns, [...PAIR, "type", "control"], 2), columns.length);
  if (table.width === 1) return { sentence: 0 };
  if (!table.header) return withoutHeader(table, options);
  const pair = namedPair(table, table.header);
  return pair ? withExtras(table, pair, PAIR.length) : sentenceColumn(table, table.header, options);
}

/** Adds the type and the control that the header names, unless they are among the `given` roles. */
function withExtras({ header }: Table, columns: Columns, given: number): Columns {
  const names = (header ?? []).map((cell, column) => (Object.values(columns).includes(column) ? "" : plainName(cell)));
  const named = (role: "type" | "control"): number | undefined =>
    NAMES[role].map((name) => names.indexOf(name)).find((column) => column >= 0);
  return { ...columns, ...(given < 3 && { type: named("type") }), ...(given < 4 && { control: named("control") }) };
}

interface Candidate {
  column: number;
  /** Lower is surer. */
  rank: number;
  /** Whether the name says which of the two it is, as "noisy" does and "original" does not. */
  telling: boolean;
}

const STEP = 100;
/** With one of these, a name may mean its opposite: "error free", "to be corrected". */
const REVERSING = ["free", "without", "no", "not", "non", "to", "needs", "before"];

/** The whole name is surer than one word of it, as in "noisy article", and both than a name of the `weaker` lists. */
function candidates(header: string[], own: string[], weaker: [names: string[], telling: boolean][]): Candidate[] {
  return header.flatMap((cell, column) => {
    const words = nameWords(cell);
    const name = words.join("");
    // "Error" is as often the name of a type.
    if (name === "error" && own.includes(name)) return [{ column, rank: 9 * STEP, telling: true }];
    if (own.includes(name)) return [{ column, rank: own.indexOf(name), telling: true }];
    if (NAMES.type.includes(name) || words.some((word) => REVERSING.includes(word))) return [];
    if (words.some((word) => own.includes(word))) return [{ column, rank: STEP, telling: true }];
    return weaker.flatMap(([names, telling], index) =>
      names.includes(name) ? [{ column, rank: (index + 2) * STEP + names.indexOf(name), telling }] : [],
    );
  });
}

function namedPair(table: Table, header: string[]): Columns | null {
  const { name, sample } = table;
  const unsaid: [string[], boolean][] = [
    [NAMES.either, false],
    [NAMES.source, false],
  ];
  const cleans = candidates(header, NAMES.clean, [[NAMES.target, true], ...unsaid]);
  const noisies = candidates(header, NAMES.noisy, unsaid);
  const pairs = cleans
    .flatMap((clean) => noisies.map((noisy) => ({ clean, noisy, rank: clean.rank + noisy.rank })))
    .filter(({ clean, noisy }) => clean.column !== noisy.column && (clean.telling || noisy.telling))
    .sort((a, b) => a.rank - b.rank);
  const isTranslation = ({ column }: Candidate): boolean => NAMES.target.includes(plainName(header[column]));
  const holds = (test: typeof isText, ...both: Candidate[]): boolean =>
    both.every(({ column }) => mostly(sample, column, test));

  const plainly = pairs.filter(
    ({ clean, noisy }) =>
      clean.rank < STEP && noisy.rank < STEP && (sample.length === 0 || holds(Boolean, clean) || holds(Boolean, noisy)),
  );
  const alike = pairs.filter(({ clean, noisy }) => areVersions(sample, clean.column, noisy.column));
  const prose = pairs.filter(({ clean, noisy }) => !isTranslation(clean) && holds(isProse, clean, noisy));
  const [best, next] = [alike, prose, plainly].find(({ length }) => length > 0) ?? [];
  if (!best) {
    const translated = pairs.find(({ clean, noisy }) => isTranslation(clean) && holds(isProse, clean, noisy));
    if (!translated) return null;
    const [target, source] = [translated.clean, translated.noisy].map(({ column }) => listed(table, [column]));
    throw choiceNeeded(
      table,
      ["sentence"],
      `In ${name}, ${target} reads as a translation of ${source}, not as a correction.`,
    );
  }
  if (next?.rank === best.rank) {
    const role = next.clean.column === best.clean.column ? "noisy" : "clean";
    const rivals = listed(table, [best[role].column, next[role].column]);
    throw choiceNeeded(table, PAIR, `In ${name}, both ${rivals} could be the ${role} sentence.`);
  }
  return { clean: best.clean.column, noisy: best.noisy.column };
}

/** Under a header that names no pair. Two versions of a sentence may be in either order, so those are asked about. */
function sentenceColumn(table: Table, header: string[], { language = "en" }: ReadOptions): Columns {
  const { name, sample, width } = table;
  const texts = textColumns(sample, width, 1);
  const inLanguage = texts.filter((column) => languageNamed(header[column]) === language);
  const named = texts.filter((column) => ["clean", ...NAMES.either].includes(plainName(header[column])));
  const [sentence, rival] = [inLanguage, named, texts].find(({ length }) => length > 0) ?? [];
  if (sentence === undefined) throw new UserError(`${name} has no column of sentences.`);
  const versions = texts.filter((column) => column === sentence || areVersions(sample, sentence, column));
  if (versions.length > 1) {
    throw choiceNeeded(
      table,
      PAIR,
      `In ${name}, the names of ${listed(table, versions)} do not say which is the clean one.`,
    );
  }
  if (rival !== undefined) throw choiceNeeded(table, ["sentence"], `${name} has text in ${listed(table, texts)}.`);
  if (nameWords(header[sentence]).some((word) => NAMES.noisy.includes(word))) {
    throw choiceNeeded(table, PAIR, `In ${name}, ${listed(table, [sentence])} has no clean sentences beside it.`);
  }
  return { sentence };
}

/** The clean sentence comes first. Any two neighbouring columns may be the pair, since an identifier often leads. */
function withoutHeader(table: Table, { format }: ReadOptions): Columns {
  const { name, sample, width } = table;
  for (let clean = 0; clean < Math.min(width - 1, MAX_LEADING_COLUMNS); clean++) {
    if (!areVersions(sample, clean, clean + 1)) continue;
    const types = sample.map((row) => cellOf(row, clean + 2)).filter(Boolean);
    const isShort = (cell: string): boolean => cell.split(" ").length <= MAX_TYPE_WORDS && !endsSentence(cell);
    const mayBeTypes = clean + 2 < width || table.format !== "CSV";
    const hasTypes = mayBeTypes && types.length > 0 && mostly(sample, clean + 2, isShort);
    return { clean, noisy: clean + 1, type: hasTypes ? clean + 2 : undefined };
  }
  if (format === "table" && width === 2 && textColumns(sample, width, 2).length === 2) return { clean: 0, noisy: 1 };

  const texts = textColumns(sample, width, table.format === "CSV" ? width : 1);
  if (texts.length === 1) return { sentence: texts[0] };
  const cause = `${name} has no header, and no two columns that are versions of one sentence.`;
  // Halves of sentences, cut at their commas, are nothing to choose from.
  if (table.format === "CSV" && !texts.every((column) => mostly(sample, column, endsSentence))) {
    throw new ReadingError(`${cause} It may hold one sentence a line.`, ["text"]);
  }
  if (texts.length === 0) throw new UserError(`${name} has no column of sentences.`);
  throw choiceNeeded(table, ["sentence"], cause);
}
