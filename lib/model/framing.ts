import { UserError } from "../base/errors.ts";
import { MAX_CHARACTERS, MAX_TOKENS } from "../base/limits.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Framed } from "./encoding.ts";
import type { Framing } from "./pack/manifest.ts";
import { prefixFor, type Task } from "./task.ts";
import type { Tokenizer } from "./tokenizer/tokenizer.ts";
import { tokensOfWords } from "./tokenizer/word-tokens.ts";

/** Refuses a text so long that counting its tokens would be a waste. `what` is as in "The clean sentence". */
export function checkLength(text: string, what: string): void {
  if (text.length > MAX_CHARACTERS) {
    const characters = text.length.toLocaleString("en");
    throw new UserError(`${what} has ${characters} characters, far over the limit of ${MAX_TOKENS} tokens.`);
  }
}

export function frameSentence(
  { text, words }: Pick<Sentence, "text" | "words">,
  { tokenize, framing, maxTokens }: { tokenize: Tokenizer; framing: Framing; maxTokens: number },
  task: Task,
  what: string,
): Framed {
  const tokens = tokenize(text);
  if (tokens.length === 0 || words.length === 0) throw new UserError(`${what} is empty.`);
  const prefix = prefixFor(framing, task);
  // With no token to close it, a sentence ends at its last word: a space after that would stand for the whole.
  const kept = framing.end.length > 0 ? tokens : tokens.filter(({ start }) => start < words.at(-1)!.end);
  const ids = [...prefix, ...kept.map(({ id }) => id), ...framing.end];
  if (ids.length > maxTokens) {
    throw new UserError(`${what} has ${ids.length} tokens, special ones included; the limit is ${maxTokens}.`);
  }
  const owned = tokensOfWords(words, tokens);
  return {
    ids,
    prefixLength: prefix.length,
    wordTokens: owned.map((list) => list.map((token) => prefix.length + token)),
    unknownWords: owned.flatMap((list, word) => (list.some((token) => tokens[token].unknown) ? [word] : [])),
  };
}
