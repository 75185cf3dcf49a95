import { detectorFor } from "../../text/identify-language.ts";
import { plain } from "../../text/spelling.ts";
import { isFault, type Judge, type Side, type Sides } from "../judge.ts";
import { negationDiffers, numbersDiffer } from "./mismatches.ts";
import type { Flaw } from "./verdict.ts";

// What rules see better than a multilingual tagger, to which a sentence means the same in every language.

/** A translation may keep names and terms, but not this share of the words of both sides. */
const COPIED_SHARE = 0.85;

/** The codes of the languages that the source and the target must be in. One that is left out may be any. */
export type PairLanguages = readonly (string | undefined)[];

export type FlawFinder = (sides: Sides) => Flaw | undefined;

const spelledWords = ({ text }: Side): string[] => plain(text).match(/\p{L}+/gu) ?? [];

function isCopy(sides: Sides): boolean {
  const words = sides.map(spelledWords);
  return words.every((own, side) => {
    const others = new Set(words[1 - side]);
    return own.length > 0 && own.filter((word) => others.has(word)).length >= COPIED_SHARE * own.length;
  });
}

/** A side without the capitalised words that the other has too. */
function withoutNames(sides: Sides, side: number): string {
  const others = new Set(spelledWords(sides[1 - side]));
  return sides[side].text.replace(/\p{Lu}\p{L}*/gu, (word) => (others.has(plain(word)) ? "" : word));
}

export async function flawFinder(languages: PairLanguages): Promise<FlawFinder> {
  const detectors = await Promise.all(
    languages.map((language) => (language ? detectorFor(language, { keen: true }) : null)),
  );
  return (sides) => {
    if (isCopy(sides)) return "copy";
    if (detectors.some((otherLanguage, side) => otherLanguage?.(sides[side].text, withoutNames(sides, side))))
      return "language";
    if (languages.join() !== "en,fr") return undefined;
    const [english, french] = sides.map(({ text }) => text);
    return numbersDiffer(english, french) ? "number" : negationDiffers(english, french) ? "negation" : undefined;
  };
}

/** Adds to each result of a judge its pair's flaw, if it has one. */
export function withFlaws<Result extends object>(
  judge: Judge<Result>,
  flawOf: FlawFinder,
): Judge<Result & { flaw?: Flaw }> {
  return async (pairs) =>
    (await judge(pairs)).map((outcome, index) =>
      isFault(outcome) ? outcome : { ...outcome, flaw: flawOf(pairs[index]) },
    );
}
