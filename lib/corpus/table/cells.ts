import { splitWords, textsOf } from "../../text/words.ts";
import type { Row } from "./rows.ts";

const ADDRESS = /^((https?|ftp):\/\/|www\.)\S*$/i;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]{4}/u;
const MAX_LABEL_WORDS = 4;
const LEAST_UNRELATED_WORDS = 4;

const hasLetter = (text: string): boolean => /\p{L}/u.test(text);

export const cellOf = ({ cells }: Row, column: number): string => cells[column]?.trim() ?? "";

export const endsSentence = (cell: string): boolean => /[.!?…。！？]\s?["'”’»]?$/.test(cell);

export const isMark = (cell: string): boolean => /^(true|false)$/i.test(cell);

/** Words, and not a number, a web address or an identifier such as "s12". */
export function isText(cell: string): boolean {
  return hasLetter(cell) && !ADDRESS.test(cell) && !/^[\w.:+/#-]*\d[\w.:+/#-]*$/.test(cell.slice(0, 200));
}

/** More than a word or a code. */
export function isProse(cell: string): boolean {
  return isText(cell) && (endsSentence(cell) || UNSPACED.test(cell) || cell.split(/\s+/).length > 2);
}

/** Could name a column. */
export function isLabel(cell: string): boolean {
  return cell.split(/\s+/).length <= MAX_LABEL_WORDS && (!endsSentence(cell) || /^(no|nr)\.$/i.test(cell));
}

/** Whether at least half of a column's filled cells pass. */
export function mostly(rows: Row[], column: number, passes: (cell: string) => boolean): boolean {
  const cells = rows.map((row) => cellOf(row, column)).filter(Boolean);
  return cells.length > 0 && 2 * cells.filter(passes).length >= cells.length;
}

/** The columns that could hold sentences: those of prose, or if they are fewer than `wanted`, those of any words. */
export function textColumns(rows: Row[], width: number, wanted: number): number[] {
  const where = (passes: typeof isText): number[] =>
    [...Array(width).keys()].filter((column) => mostly(rows, column, passes));
  const prose = where(isProse);
  return prose.length >= wanted ? prose : where(isText);
}

/** How many different words the two share, and how many the longer has. */
function overlap(first: string, second: string): { shared: number; most: number } {
  const wordsOf = (text: string): string[] =>
    UNSPACED.test(text) ? [...text] : textsOf(splitWords(text.toLowerCase()));
  const [a, b] = [first, second].map((text) => new Set(wordsOf(text).filter(hasLetter)));
  return { shared: [...a].filter((word) => b.has(word)).length, most: Math.max(a.size, b.size) };
}

/** At least half of the longer one's words are in the other. */
export function areAlike(first: string, second: string): boolean {
  if (!isText(first) || !isText(second)) return false;
  const { shared, most } = overlap(first, second);
  return shared > 0 && shared * 2 >= most;
}

/** As a sentence and a teacher's "OK" are. In a shorter one, every word may be wrong. */
export function areUnrelated(first: string, second: string): boolean {
  const { shared, most } = overlap(first, second);
  return shared === 0 && most >= LEAST_UNRELATED_WORDS;
}

/** Whether two columns mostly hold versions of one sentence. */
export function areVersions(rows: Row[], first: number, second: number): boolean {
  const filled = rows.filter((row) => cellOf(row, first) && cellOf(row, second));
  const alike = filled.filter((row) => areAlike(cellOf(row, first), cellOf(row, second)));
  return alike.length > 0 && 2 * alike.length >= filled.length;
}
