/** Kana come before Han, since Japanese has both. */
const SCRIPTS: [name: string, letters: RegExp][] = [
  ["Japanese", /[\p{sc=Hiragana}\p{sc=Katakana}]/gu],
  ["Chinese", /\p{sc=Han}/gu],
  ["Thai", /\p{sc=Thai}/gu],
  ["Lao", /\p{sc=Lao}/gu],
  ["Khmer", /\p{sc=Khmer}/gu],
  ["Burmese", /\p{sc=Myanmar}/gu],
];

/** A name or a quotation in such a script is less of a text's letters than this. */
const SHARE = 0.2;
/** Text that was split into words beforehand has fewer characters than this for each space. */
const UNSPLIT_LENGTH = 5;

/** The script of texts that have no spaces between their words, and so nothing for BLEU's tokenizer to split at. */
export function unspacedScript(texts: string[]): string | undefined {
  const text = texts.join("\n");
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const letters = count(/\p{L}/gu);
  const [script] = SCRIPTS.find(([, pattern]) => count(pattern) > SHARE * letters) ?? [];
  return letters > UNSPLIT_LENGTH * count(/ +/g) ? script : undefined;
}
