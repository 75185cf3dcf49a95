import { type Random, seededRandom } from "../base/random.ts";
import { isTag, type Tag, type TaggedWords } from "./tags.ts";

/**
 * By name, the alternatives that it stands for. Each is symbols with spaces between: another name, or "word/TAG".
 * A name that ends in "?" is left out half of the time. An alternative that is listed twice is twice as likely.
 */
export type Templates = Record<string, string[]>;

const BARE_SHARE = 0.3;

/** Alternatives that are one word each, all with one tag. */
export function tagged(tag: Tag, words: string | string[]): string[] {
  return (typeof words === "string" ? words.trim().split(/\s+/) : words).map((word) => `${word}/${tag}`);
}

/** Sentences from the name "sentence". Some have no capital or no final sign, as when they are typed in haste. */
export function fillTemplates(templates: Templates, count: number): TaggedWords[] {
  const random = seededRandom("templates");
  return Array.from({ length: count }, () => {
    const symbols = expand("sentence", templates, random).map((symbol) => symbol.split("/"));
    const isBare = random() < BARE_SHARE;
    if (isBare && symbols.at(-1)?.[1] === "PUNCT") symbols.pop();
    const words = symbols.map(([word]) => word);
    if (random() < (isBare ? 0.4 : 0.95)) words[0] = words[0][0].toUpperCase() + words[0].slice(1);
    return { words, tags: symbols.map(([, tag]) => tag).filter(isTag) };
  });
}

function expand(symbol: string, templates: Templates, random: Random): string[] {
  if (symbol.includes("/")) return [symbol];
  if (symbol.endsWith("?")) return random() < 0.5 ? [] : expand(symbol.slice(0, -1), templates, random);
  const alternatives = templates[symbol];
  const chosen = alternatives[Math.floor(random() * alternatives.length)];
  return chosen ? chosen.split(" ").flatMap((part) => expand(part, templates, random)) : [];
}

/** The treebank's words of one tag that match, each once. */
export function wordsTagged(treebank: TaggedWords[], tag: Tag, pattern: RegExp): string[] {
  const words = treebank.flatMap(({ words, tags }) => words.filter((_, index) => tags[index] === tag));
  return [...new Set(words)].filter((word) => pattern.test(word));
}
