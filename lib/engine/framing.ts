import type { Framed } from "../analysis/encoding.ts";
import { UserError } from "../errors.ts";
import { MAX_CHARACTERS, MAX_TOKENS } from "../limits.ts";
import type { Framing, Manifest } from "../pack/manifest.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Tokenizer } from "../tokenizer/tokenizer.ts";
import { tokensOfWords } from "../tokenizer/word-tokens.ts";

/** Language codes, as in `{ source: "en", target: "de" }`. */
export interface Direction {
  source: string;
  target: string;
}

/** Fills in the model's first languages, and names one that it lacks. */
export function chooseDirection({ id, framing }: Manifest, wanted: Partial<Direction>): Direction {
  function choose(side: string, languages: Framing["sources"], code: string | undefined): string {
    const known = Object.keys(languages);
    const found = code === undefined ? known[0] : known.find((name) => name.toLowerCase() === code.toLowerCase());
    if (!found) throw new UserError(`${id} has no ${side} language "${code}". It has: ${known.join(", ")}.`);
    return found;
  }
  return {
    source: choose("source", framing.sources, wanted.source),
    target: choose("target", framing.targets, wanted.target),
  };
}

/** Refuses a text so long that counting its tokens would be a waste. `what` is as in "The clean sentence". */
export function checkLength(text: string, what: string): void {
  if (text.length > MAX_CHARACTERS) {
    const characters = text.length.toLocaleString("en");
    throw new UserError(`${what} has ${characters} characters, far over the limit of ${MAX_TOKENS} tokens.`);
  }
}

export function frameSentence(
  { text, words }: Pick<Sentence, "text" | "words">,
  tokenize: Tokenizer,
  framing: Framing,
  { source, target }: Direction,
  what: string,
): Framed {
  const tokens = tokenize(text);
  if (tokens.length === 0 || words.length === 0) throw new UserError(`${what} is empty.`);
  const prefix = [...framing.targets[target], ...framing.sources[source]];
  const ids = [...prefix, ...tokens.map(({ id }) => id), ...framing.end];
  if (ids.length > MAX_TOKENS) {
    throw new UserError(`${what} has ${ids.length} tokens, special ones included; the limit is ${MAX_TOKENS}.`);
  }
  const owned = tokensOfWords(words, tokens);
  return {
    ids,
    prefixLength: prefix.length,
    wordTokens: owned.map((list) => list.map((token) => prefix.length + token)),
    unknownWords: owned.flatMap((list, word) => (list.some((token) => tokens[token].unknown) ? [word] : [])),
  };
}
