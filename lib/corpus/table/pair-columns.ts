import { UserError } from "../../base/errors.ts";
import { languageCode } from "../../text/language-code.ts";
import type { Role } from "../reading.ts";
import { endsSentence, isProse, isText, mostly, textColumns } from "./cells.ts";
import { languageNamed, NAMES, nameWords } from "./column-names.ts";
import { choiceNeeded, type Columns, listed, pickColumns, type Table } from "./table.ts";

export const SIDES: Role[] = ["source", "target"];

export interface ColumnHints {
  columns?: string[];
  source?: string;
  target?: string;
}

/** The source's and the target's columns. A language's name beats "source" and "ref", which often name something else. */
export function pairColumns(table: Table, { columns, source = "en", target }: ColumnHints): Columns {
  if (columns) return pickColumns(table, columns, SIDES, 2);
  const { name, header, sample, width } = table;
  const all = [...Array(width).keys()].filter((column) => sample.length === 0 || mostly(sample, column, isText));
  const texts = sample.length === 0 ? all : textColumns(sample, width, 2);
  // Mined corpora have columns of scores and addresses too. Without a header, a comma may be a sentence's own.
  const isCut = !header && table.format === "CSV" && !texts.every((column) => mostly(sample, column, endsSentence));
  if (all.length < 2 || isCut) {
    throw new UserError(`${name} does not have two columns of text. Give a table of both sides, or a file for each.`);
  }

  const languageOf = (column: number): string | undefined => languageNamed(header?.[column] ?? "");
  const inLanguage = (code?: string): number[] =>
    code ? all.filter((column) => languageOf(column) === (languageCode(code) ?? code)) : [];
  const called = (names: string[]): number[] =>
    texts.filter((column) => nameWords(header?.[column] ?? "").some((word) => names.includes(word)));
  const firstFound = (taken: number[], ...ways: number[][]): number[] =>
    ways.map((way) => way.filter((column) => !taken.includes(column))).find(({ length }) => length > 0) ?? [];

  const named = firstFound(inLanguage(target), inLanguage(source), called([...NAMES.source, "original"]));
  const targets = firstFound(named, inLanguage(target), all.filter(languageOf), called(NAMES.target));
  // With neither named, the source is the first.
  const sources = named.length > 0 ? named : firstFound(targets.length === 1 ? targets : [], texts);
  if (named.length === 0 && targets.length !== 1 && texts.length === 2) return { source: texts[0], target: texts[1] };
  const rest = firstFound(sources, targets, texts);
  // Beside a column named for its language, one of single words is the name of a source, and no side.
  const isStray = (own: number, other: number): boolean =>
    !languageOf(own) && !!languageOf(other) && !mostly(sample, own, isProse) && mostly(sample, other, isProse);
  const isSure = sources.length === 1 && rest.length === 1;
  if (isSure && !isStray(sources[0], rest[0]) && !isStray(rest[0], sources[0]))
    return { source: sources[0], target: rest[0] };
  throw choiceNeeded(table, SIDES, `${name} has text in ${listed(table, texts)}.`);
}
