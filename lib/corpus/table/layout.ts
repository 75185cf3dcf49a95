import { firstOf } from "../../base/windows.ts";
import type { Line } from "../lines/lines.ts";
import { areAlike, areVersions, cellOf, endsSentence, isLabel, isMark, isProse, isText, mostly } from "./cells.ts";
import { isKnownName, isRoleName, languageNamed, NAMES, nameWords } from "./column-names.ts";
import { isFilled, readRows, type Row } from "./rows.ts";

/** In order of preference. Those with a space are for tables typed as `"a, b", "c, d"`. */
const DELIMITERS = ["\t", " ||| ", "; ", ";", ", ", ","];
const MAX_TITLE_ROWS = 10;

/** How a table's first rows divide. */
export interface Head {
  /** The first row that is no title. */
  start: Row;
  /** Whether that row names the columns: by names that we know, only by its looks, or not. */
  header: "known" | "likely" | "none";
  /** The number of columns. */
  width: number;
}

const trimmed = (row: Row): string[] => row.cells.map((cell) => cell.trim());
const filled = (row: Row): string[] => trimmed(row).filter(Boolean);

function usualWidth(rows: Row[]): number {
  const widths = rows.map(({ cells }) => cells.length).sort((a, b) => a - b);
  return widths[widths.length >> 1] ?? 0;
}

/** How many of a row's cells are names that we know. None if any cell is a sentence. */
function knownNames(row: Row): number {
  const cells = filled(row);
  const isHeading = (cell: string): boolean => isLabel(cell) || !/[.!?]$/.test(cell);
  const names = cells.filter((cell) => isLabel(cell) && isKnownName(cell));
  // "English" beside "Anglais" is one name and its translation.
  const meaning = (cell: string): string => (nameWords(cell).length === 1 && languageNamed(cell)) || cell;
  const known = new Set(names.map(meaning)).size;
  // So is "Good morning" beside "Bonjour".
  if (known === 1 && cells.length > 1 && isRoleName(names[0])) return 0;
  return cells.every(known > 1 ? isHeading : isLabel) ? known : 0;
}

/** `rows` are a table's first that hold anything. No row that could be data is taken for a title. */
export function findHead(rows: Row[]): Head {
  const usual = usualWidth(rows);
  const isTitle = (row: Row): boolean => filled(row).length < 2 || filled(row).filter(isProse).length === 0;
  const full = Math.max(0, usual > 1 ? rows.findIndex((row) => filled(row).length > 1) : 0);

  for (const [index, row] of rows.slice(0, MAX_TITLE_ROWS + 1).entries()) {
    const below = rows.slice(index + 1);
    const known = knownNames(row);
    // Below rows of two cells, it takes two names and sentences under them.
    const isSure = known > 1 && (index <= full || row.cells.some((_, column) => mostly(below, column, isProse)));
    const isAlone = filled(row).length === 1 && usual > 1;
    const mayBe =
      known === 1 &&
      !isAlone &&
      (usual > 1 ? index === full : index === 0 || mostly(below, 0, isProse) || filled(row).length > 1);
    if (isSure || mayBe) return { start: row, header: "known", width: row.cells.length };
    if (!isTitle(row) || (usual === 1 && endsSentence(cellOf(row, 0)))) break;
  }

  // Without a header, a sentence alone in its row lacks a cell, and is no title.
  const sentence = rows.findIndex((row) => filled(row).some(endsSentence));
  const [start, ...below] = rows.slice(Math.min(full, sentence < 0 ? full : sentence, MAX_TITLE_ROWS));
  const cells = trimmed(start);
  const hasWord = (names: string[]): boolean =>
    cells.some((cell) => nameWords(cell).some((word) => names.includes(word)));
  const isTwoVersions =
    cells.some((cell, column) => column > 0 && areAlike(cells[column - 1], cell) && isProse(cell)) &&
    !(hasWord(NAMES.clean) && hasWord(NAMES.noisy));
  const standsOut = cells.some((cell, column) => isText(cell) && !isProse(cell) && mostly(below, column, isProse));
  const isOddOneOut =
    // A form's columns are named by its questions.
    !cells.some((cell) => endsSentence(cell) && !cell.endsWith("?")) &&
    cells.some(
      (_, column) => column > 0 && mostly(below, column, endsSentence) && areVersions(below, column - 1, column),
    );
  const looksApart = (cells.every(isLabel) && standsOut) || isOddOneOut;
  const isLikely = cells.length > 1 && looksApart && !cells.some(isMark) && !isTwoVersions;
  return {
    start,
    header: isLikely ? "likely" : "none",
    width: isLikely ? cells.length : usualWidth([start, ...below]),
  };
}

export interface Delimited extends Head {
  delimiter: string;
  /** The sampled rows from `start` on. */
  rows: Row[];
  /** The share of the sample that has the table's width, from 0 to 1. */
  regularity: number;
}

/** The delimiter that gives a header that we know, or else the most regular rows. A table of one column has tabs. */
export async function findDelimiter(sample: Line[]): Promise<Delimited> {
  const readings: (Delimited & { merits: number[] })[] = [];
  for (const delimiter of DELIMITERS) {
    const quoted = delimiter !== "\t" || sample[0].text.startsWith('"');
    const all = await firstOf(readRows(sample, { delimiter, quoted }), Infinity, isFilled);
    if (all.length === 0) continue;
    const head = findHead(all);
    const rows = all.slice(all.indexOf(head.start));
    const fits = ({ cells }: Row): boolean => cells.length > 1 && (delimiter === "\t" || cells.length <= head.width);
    const regularity = head.width > 1 ? rows.filter(fits).length / Math.max(rows.length, all.length - 1) : 0;
    const quotesLeft = rows.filter((row) => trimmed(row).some((cell) => /^"|"$/.test(cell))).length;
    const isKnown = head.header === "known";
    const isTabbed = delimiter === "\t" && regularity > 0.5;
    // "Student,Corrected" is two names, though it would pass for one.
    const isBareName = isKnown && !/[,;]/.test(head.start.cells.join(""));
    const merits = [
      isKnown && head.width > 1,
      isTabbed,
      isBareName,
      regularity > 0.5,
      regularity > 0.5 ? regularity : 0,
    ];
    readings.push({ ...head, delimiter, rows, regularity, merits: [...merits.map(Number), -quotesLeft * regularity] });
  }
  return readings.sort((a, b) => b.merits.map((merit, index) => merit - a.merits[index]).find(Boolean) ?? 0)[0];
}
