import { mapValues } from "../base/arrays.ts";
import type { ErrorRule } from "./error-rule.ts";
import { article, preposition } from "./rules/closed-class.ts";
import { morpheusRule } from "./rules/morpheus.ts";
import { nounNumber } from "./rules/noun-number.ts";

// An error type is a file in rules/, and a line in one of these two tables. Its key is its name in every stored file.
const DRAWN = { article, nounnum: nounNumber, prep: preposition };
const SEARCHED = { morpheus: morpheusRule };

export type ErrorType = keyof typeof DRAWN;
/** Each can have probes and a group in a study. */
export type ProbeType = ErrorType | keyof typeof SEARCHED;

export const RULES = { ...DRAWN, ...SEARCHED };
export const ERROR_TYPES = Object.keys(DRAWN) as readonly ErrorType[];
export const PROBE_TYPES = Object.keys(RULES) as readonly ProbeType[];
/** What a study, a training or a noisy copy that names no type takes, however many types there come to be. */
export const PAPER_TYPES: readonly ErrorType[] = ["article", "nounnum", "prep"];
export const ERROR_NAMES: Record<ProbeType, string> = mapValues<ProbeType, ErrorRule, string>(
  RULES,
  ({ title }) => title,
);

export function isSearched(type: ProbeType): type is keyof typeof SEARCHED {
  return type in SEARCHED;
}

/** "Noun number" and "nounnum" are one type. A name that is not ours stays as it is. */
export function typeNamed(name: string): string {
  const letters = (text: string): string =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[\s._-]/g, "");
  return PROBE_TYPES.find((type) => [type, letters(ERROR_NAMES[type])].includes(letters(name))) ?? name;
}
