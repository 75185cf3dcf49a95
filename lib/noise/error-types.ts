// An error type is a line here, and its rule in rules/. A page needs only this list, and stays small without the rules.
// Each key is the type's name in every stored file, and each value is as in "noun number errors".
const DRAWN = { article: "article", nounnum: "noun number", prep: "preposition" };
const SEARCHED = { morpheus: "MORPHEUS" };

export type ErrorType = keyof typeof DRAWN;
export type SearchedType = keyof typeof SEARCHED;
/** Each can have probes and a group in a study. */
export type ProbeType = ErrorType | SearchedType;

export const ERROR_NAMES: Record<ProbeType, string> = { ...DRAWN, ...SEARCHED };
export const ERROR_TYPES = Object.keys(DRAWN) as readonly ErrorType[];
export const PROBE_TYPES = Object.keys(ERROR_NAMES) as readonly ProbeType[];
/** What a study, a training or a noisy copy that names no type takes, however many types there come to be. */
export const PAPER_TYPES: readonly ErrorType[] = ["article", "nounnum", "prep"];

export function isSearched(type: ProbeType): type is SearchedType {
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
