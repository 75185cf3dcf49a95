/** Indexes into a row's cells. */
export interface Columns {
  clean: number;
  noisy: number;
  type?: number;
}

// Each list runs from the surest name to the least sure. Source and target are as in error correction.
const TRANSLATION = "gold reference ref target tgt trg".split(" ");
const SOURCE = ["source", "src"];
const CLEAN = [..."clean correct corrected correction grammatical good right".split(" "), ...TRANSLATION];
const NOISY = "noisy incorrect erroneous ungrammatical corrupted perturbed learner wrong bad source src error".split(
  " ",
);
const TYPE = "errortype type errorcategory category errortag error label".split(" ");
/** Clean beside a noisy column, noisy beside a clean one. */
const EITHER = "original orig sentence text input".split(" ");

/** The columns that a row names, or null if it is no header. */
export function headerColumns(cells: string[]): Columns | null {
  const names = cells.map(plainName);
  function take(synonyms: string[]): number | undefined {
    const name = synonyms.find((synonym) => names.includes(synonym));
    if (!name) return undefined;
    const index = names.indexOf(name);
    names[index] = "";
    return index;
  }

  let clean = take(CLEAN);
  // Beside "original" and "corrected", a column "source" or "error" says something else.
  const noisy = take(clean === undefined ? NOISY : NOISY.toSpliced(NOISY.indexOf("source"), 0, ...EITHER));
  clean ??= take(EITHER);
  return clean === undefined || noisy === undefined ? null : { clean, noisy, type: take(TYPE) };
}

/**
 * Each way of reading a header, the likeliest first. In a translator's table, "reference" and "target" are in another
 * language, and "source" is the clean sentence.
 */
export function headerReadings(cells: string[]): Columns[] {
  const asTranslator = cells.map((cell) => {
    const name = plainName(cell);
    return TRANSLATION.includes(name) ? "" : SOURCE.includes(name) ? "original" : cell;
  });
  return [cells, asTranslator].flatMap((names) => headerColumns(names) ?? []);
}

/** Whether the two names could as well be those of a sentence and its translation. */
export function mayBeParallel(cells: string[], { clean }: Columns): boolean {
  return TRANSLATION.includes(plainName(cells[clean]));
}

/** In a header with no pair, the column of sentences; -1 if there is none. */
export function sentenceColumn(cells: string[]): number {
  return cells.findIndex((cell) => ["clean", ...EITHER].includes(plainName(cell).replace(/s$/, "")));
}

/** "Clean Sentence", "clean_text" and "sentence_clean" are all "clean". */
function plainName(cell: string): string {
  const letters = cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return letters.replace(/^(sentence|text)(?=..)|(?<=.)(sentences?|sent|text|source|src)$/, "");
}
