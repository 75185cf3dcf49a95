/** Indexes into a row's cells. */
export interface Columns {
  clean: number;
  noisy: number;
  type?: number;
}

// Each list runs from the surest name to the least sure. Source and target are as in error correction.
const CLEAN = "clean correct corrected correction grammatical good right gold reference ref target tgt trg".split(" ");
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

/** "Clean Sentence", "clean_text" and "sentence_clean" are all "clean". */
function plainName(cell: string): string {
  const letters = cell.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return letters.replace(/^(sentence|text)(?=..)|(?<=.)(sentences?|sent|text)$/, "");
}
