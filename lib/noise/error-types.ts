// An error type is a line here, and its rule in rules/. A page needs only this list, and stays small without the rules.
// Each key is the type's name in every stored file, and each value is as in "noun number errors".
const DRAWN = {
  article: "article",
  nounnum: "noun number",
  prep: "preposition",
  agreement: "agreement",
  verbform: "verb form",
  typo: "typo",
  order: "word order",
  missing: "missing word",
  extra: "extra word",
};
const SEARCHED = { morpheus: "MORPHEUS" };

export type ErrorType = keyof typeof DRAWN;
export type SearchedType = keyof typeof SEARCHED;
/** One of ours. Any other string that stands for a type is a corpus's own name. */
export type ProbeType = ErrorType | SearchedType;

const TITLES: Record<ProbeType, string> = { ...DRAWN, ...SEARCHED };
export const ERROR_TYPES = Object.keys(DRAWN) as readonly ErrorType[];
export const PROBE_TYPES = Object.keys(TITLES) as readonly ProbeType[];
const PAPERS = ["article", "nounnum", "prep"] as const;
/** What a study, a training or a noisy copy that names no type takes, however many types there come to be. */
export const PAPER_TYPES: readonly ErrorType[] = PAPERS;
/** All that the paper has results for. */
export const PAPER_PROBE_TYPES = [...PAPERS, "morpheus"] as const;

export function isOurs(type: string | undefined): type is ProbeType {
  return type !== undefined && Object.hasOwn(TITLES, type);
}

export function isSearched(type: string): type is SearchedType {
  return Object.hasOwn(SEARCHED, type);
}

/** As in "noun number errors". */
export function typeTitle(type: string): string {
  return isOurs(type) ? TITLES[type] : type;
}

/** Ours in the table's order, and then the others by name. Each comes once. */
export function inTypeOrder<T extends string>(types: Iterable<T>): T[] {
  const place = (type: string): number => (isOurs(type) ? PROBE_TYPES.indexOf(type) : PROBE_TYPES.length);
  return [...new Set(types)].sort((a, b) => place(a) - place(b) || (a < b ? -1 : 1));
}

/** What is left of a name when case, spaces and separators do not count. */
export function lettersOf(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s._-]/g, "");
}

/** "Noun number" and "nounnum" are one type. A name that is not ours stays as it is. */
export function typeNamed(name: string): string {
  return PROBE_TYPES.find((type) => [type, lettersOf(TITLES[type])].includes(lettersOf(name))) ?? name;
}
