import type { Framed } from "./encoding.ts";
import { UserError } from "../base/errors.ts";
import { languageName } from "../base/format.ts";
import { MAX_CHARACTERS, MAX_TOKENS } from "../base/limits.ts";
import { isSameLanguage } from "./build/families/shared/languages.ts";
import type { Framing, Manifest } from "./pack/manifest.ts";
import { type Language, LANGUAGES } from "../text/languages.ts";
import type { Sentence } from "../text/sentence.ts";
import type { Tokenizer } from "./tokenizer/tokenizer.ts";
import { tokensOfWords } from "./tokenizer/word-tokens.ts";

/** Language codes, as in `{ source: "en", target: "de" }`. */
export interface Direction {
  source: string;
  target: string;
}

/** The source languages of a model that we can also split, tag and corrupt. The default comes first. */
export function analysableSources({ sources }: Framing): Language[] {
  return Object.keys(sources).flatMap((code) => LANGUAGES.filter((language) => language === code));
}

/**
 * Names a language that the model lacks. A language may be given by the checkpoint's own tag, such as `deu_Latn`.
 * Left out, the source is the model's first that we can analyse, and the target is its first other language.
 */
export function chooseDirection(
  { id, framing }: Pick<Manifest, "id" | "framing">,
  wanted: Partial<Direction>,
): Direction {
  function find(side: string, known: string[], given: string, offered = known): string {
    const isGiven = (name?: string): boolean => name?.toLowerCase() === given.toLowerCase();
    // Another code for the language will do, unless it leaves the script open.
    const alike = given.includes("_") ? [] : known.filter((code) => isSameLanguage(code, given));
    const found =
      known.find((code) => isGiven(code) || isGiven(framing.tags[code])) ??
      (alike.length === 1 ? alike[0] : alike.find((code) => !code.includes("_")));
    if (!found) throw new UserError(`${id} has no ${side} language "${given}". It has: ${offered.join(", ")}.`);
    return found;
  }
  const [sources, targets] = [Object.keys(framing.sources), Object.keys(framing.targets)];
  const usable: string[] = analysableSources(framing);
  const source = find("source", sources, wanted.source ?? usable[0] ?? sources[0], usable[0] ? usable : sources);
  if (!usable.includes(source)) {
    const remedy = usable[0] ? `Choose the source ${usable.join(" or ")}.` : "Choose a model that reads one of them.";
    const languages = LANGUAGES.map(languageName).join(" and ");
    throw new UserError(`Errata cannot analyse ${languageName(source)}: it has taggers for ${languages}. ${remedy}`);
  }
  const target = find("target", targets, wanted.target ?? targets.find((code) => code !== source) ?? targets[0]);
  return { source, target };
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
  { tokenize, framing, maxTokens }: { tokenize: Tokenizer; framing: Framing; maxTokens: number },
  { source, target }: Direction,
  what: string,
): Framed {
  const tokens = tokenize(text);
  if (tokens.length === 0 || words.length === 0) throw new UserError(`${what} is empty.`);
  const prefix = [...framing.targets[target], ...framing.sources[source]];
  const ids = [...prefix, ...tokens.map(({ id }) => id), ...framing.end];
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
