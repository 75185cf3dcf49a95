import type { Word } from "../../text/words.ts";
import type { Token } from "./tokenizer.ts";

/**
 * Each word's tokens, by index; neither list may be empty. Every word gets at least one, and every token a word,
 * except the spaces after the last word, which a byte-level tokenizer keeps.
 */
export function tokensOfWords(words: readonly Word[], tokens: readonly Pick<Token, "start" | "end">[]): number[][] {
  const owned = words.map((): number[] => []);
  let word = 0;
  tokens.forEach(({ start, end }, token) => {
    while (word < words.length && words[word].end <= start) word++;
    owned[word]?.push(token);
    for (let next = word + 1; next < words.length && words[next].start < end; next++) owned[next].push(token);
  });
  // Normalisation drops some characters, such as a soft hyphen. Such a word shares the token before it.
  owned.forEach((list, index) => {
    if (list.length === 0) list.push(owned[index - 1]?.at(-1) ?? 0);
  });
  return owned;
}
