import { languageCode } from "../../text/language-code.ts";

const list = (names: string): string[] => names.split(" ");

/** Each list runs from the surest name to the least sure. */
export const NAMES = {
  clean: list("clean correct corrected correction corrections grammatical good right"),
  noisy: list("noisy incorrect erroneous ungrammatical corrupted perturbed learner wrong bad error"),
  /** Clean beside a noisy column, noisy beside a clean one. */
  either: list("original orig sentence sentences text input"),
  /** In error correction the source is the noisy sentence, and the target the clean one. */
  source: list("source src"),
  target: list("gold reference ref target tgt trg translation output"),
  type: list("errortype type errorcategory category errortag linguisticsterm error label"),
  control: list("control controlword"),
  other: list("id index score hypothesis hyp"),
};

const FILLERS = new Set(list("sentence sentences sent text version source src side"));
const SIDES = new Set([...NAMES.source, ...NAMES.target]);

/** "Clean Sentence", "clean_text", "cleanText" and "ref0" without their fillers and numbers. */
export function nameWords(cell: string): string[] {
  const spaced = cell.normalize("NFKC").replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  const words = spaced.toLowerCase().match(/\p{L}+/gu) ?? [];
  const telling = words.filter((word) => !FILLERS.has(word));
  if (telling.length === 0) return words.toSorted((a, b) => Number(SIDES.has(b)) - Number(SIDES.has(a))).slice(0, 1);
  return telling.map((word) => word.replace(/(?<=..)(sentences?|text)$/, ""));
}

export const plainName = (cell: string): string => nameWords(cell).join("");

const LANGUAGES = list(
  "af ar bg bn ca cs cy da de el en es et eu fa fi fr ga gl he hi hr hu id is it ja ko lt lv ms nl no pl pt ro ru sk sl " +
    "sr sv sw ta th tr uk ur vi zh",
);
/** As headings, these are an identifier and a number. */
const NOT_CODES = list("id no");

let languagesByName: Map<string, string> | undefined;

function languageNames(): Map<string, string> {
  const inLanguage = (locale: string, codes: string[]): [string, string][] => {
    const names = new Intl.DisplayNames(locale, { type: "language" });
    return codes.map((code) => [plainName(names.of(code)!), code]);
  };
  return new Map([
    ...LANGUAGES.flatMap((code) => inLanguage(code, [code])),
    ...list("es de fr en").flatMap((locale) => inLanguage(locale, LANGUAGES)),
    ["francais", "fr"],
  ]);
}

/** The language that a heading names, as "en", "eng_Latn", "Anglais" and "translation.en" do. */
export function languageNamed(cell: string): string | undefined {
  const [word, ...rest] = nameWords(cell).filter((word) => !SIDES.has(word));
  // A region or a script may follow.
  if (word === undefined || NOT_CODES.includes(word) || rest.some(({ length }) => length > 4)) return undefined;
  const code = languageCode(word);
  return code && LANGUAGES.includes(code) ? code : (languagesByName ??= languageNames()).get(word);
}

const KNOWN = new Set(Object.values(NAMES).flat());

/** Whether a cell is a word for clean, noisy or type, or two words of which one is for clean or noisy. */
export function isRoleName(cell: string): boolean {
  const words = nameWords(cell);
  const isRole = (word: string): boolean => NAMES.clean.includes(word) || NAMES.noisy.includes(word);
  return NAMES.type.includes(words.join("")) || (words.length <= 2 && words.some(isRole));
}

export function isKnownName(cell: string): boolean {
  return KNOWN.has(plainName(cell)) || isRoleName(cell) || languageNamed(cell) !== undefined;
}
