export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A word as our lists spell it: in lower case, with composed accents and a straight apostrophe. */
export function plain(word: string): string {
  return word.normalize("NFC").toLowerCase().replaceAll("’", "'");
}

/** As "l'" is. */
export function isElided(word: string): boolean {
  return /\p{L}['’]$/u.test(word);
}
