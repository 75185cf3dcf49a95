import { BYTE_CHARACTERS } from "../byte-characters.ts";
import type { PreTokenizerStep } from "./definition.ts";
import { compile } from "./patterns.ts";
import { join, mapCharacters, prepend, type Spanned, splitAt } from "../spanned.ts";

// The library's pre-tokenizers give no offsets, and differ from Python's: its Digits knows only 0 to 9, its Metaspace
// never splits, and its ByteLevel has JavaScript's idea of a space.

/** Splits a text into words, which no merge crosses. */
export type PreTokenizer = (text: Spanned) => Spanned[];

type Step<Type> = Extract<PreTokenizerStep, { type: Type }>;

const GPT2_WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

const utf8 = new TextEncoder();

function spellBytes(character: string): string {
  const code = character.charCodeAt(0);
  if (code < 0x80) return BYTE_CHARACTERS[code];
  return Array.from(utf8.encode(character), (byte) => BYTE_CHARACTERS[byte]).join("");
}

function byteLevel({ add_prefix_space: addsSpace, use_regex: splits }: Step<"ByteLevel">): PreTokenizer {
  const pattern = compile({ Regex: GPT2_WORDS });
  return (given) => {
    const text = addsSpace && !given.text.startsWith(" ") ? prepend(" ", given) : given;
    return (splits ? splitAt(pattern, text) : [text]).map((word) => mapCharacters(word, spellBytes));
  };
}

function metaspace({ replacement: mark, split, ...step }: Step<"Metaspace">): PreTokenizer {
  const scheme = step.add_prefix_space === false ? "never" : step.prepend_scheme;
  const pattern = compile({ String: mark });
  return (given) => {
    const marked = mapCharacters(given, (character) => (character === " " ? mark : character));
    const isWanted = scheme === "always" || (scheme === "first" && given.spans[0].start === 0);
    const text = isWanted && !marked.text.startsWith(mark) ? prepend(mark, marked) : marked;
    if (!split) return [text];
    const words: Spanned[] = [];
    for (const part of splitAt(pattern, text)) {
      words.push(part.matches || words.length === 0 ? part : join([words.pop()!, part]));
    }
    return words;
  };
}

function splitByPattern({ pattern, behavior, invert }: Step<"Split">): PreTokenizer {
  const compiled = compile(pattern);
  return (text) => splitAt(compiled, text).filter(({ matches }) => behavior === "Isolated" || matches === invert);
}

function preTokenizerOf(step: PreTokenizerStep): PreTokenizer {
  switch (step.type) {
    case "ByteLevel":
      return byteLevel(step);
    case "Digits":
      return (text) => splitAt(step.individual_digits ? /\p{N}/gu : /\p{N}+/gu, text);
    case "Metaspace":
      return metaspace(step);
    case "Split":
      return splitByPattern(step);
  }
}

export function chainPreTokenizers(steps: PreTokenizerStep[]): PreTokenizer {
  const splitters = steps.map(preTokenizerOf);
  return (text) => splitters.reduce((words, split) => words.flatMap(split), [text]);
}
