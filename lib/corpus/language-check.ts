import { languageName } from "../base/format.ts";
import { detectorFor, languageOfText } from "../text/identify-language.ts";
import { languageCode } from "../text/language-code.ts";
import { ReadingError } from "./reading-error.ts";
import type { Doubt } from "./reading.ts";

const MAX_CHECKED = 1000;
/** The detector reads no further. */
const MAX_CHARACTERS = 400;
/** A text alone in its file is judged only from this length. */
const LONG_TEXT = 120;

/** What shows the language of a file or a column: the language itself if it is known, or else some of its lines. */
export interface LanguageEvidence {
  /** As in "a.txt" or "the source of a.tsv". */
  name: string;
  language?: string;
  lines: { line: number; text: string }[];
}

/** Keeps lines spread evenly through a file of unknown length. */
export class LanguageSample {
  lines: LanguageEvidence["lines"] = [];
  private seen = 0;
  private step = 1;

  add(line: number, text: string): void {
    if (!/\p{L}/u.test(text) || this.seen++ % this.step !== 0) return;
    // A copy, since a slice would keep the whole block of the file alive.
    this.lines.push({ line, text: [...text.slice(0, MAX_CHARACTERS)].join("") });
    if (this.lines.length <= MAX_CHECKED) return;
    this.lines = this.lines.filter((_, index) => index % 2 === 0);
    this.step *= 2;
  }
}

/** The language that the evidence is in, if not the expected one, and the doubt about its lines otherwise. */
export async function judgeLanguage(
  { language, lines }: LanguageEvidence,
  expected: string,
): Promise<{ other?: string; doubtful: Doubt[] }> {
  if (language) {
    const differs = languageCode(expected) !== undefined && languageCode(language) !== languageCode(expected);
    return { other: differs ? language : undefined, doubtful: [] };
  }
  if (lines.length === 0 || (lines.length === 1 && lines[0].text.length < LONG_TEXT)) return { doubtful: [] };
  const otherLanguage = await detectorFor(expected);
  const odd = lines.flatMap((line) => {
    const found = otherLanguage?.(line.text);
    return found ? [{ ...line, found }] : [];
  });
  if (odd.length === 0) return { doubtful: [] };

  const doubtful = [{ language: expected, count: odd.length, checked: lines.length, firstLine: odd[0].line }];
  const size = (part: typeof lines): number => part.reduce((total, { text }) => total + text.length, 0);
  if (2 * size(odd) <= size(lines) || (odd.length === 1 && odd[0].text.length < LONG_TEXT)) return { doubtful };
  const counts = new Map<string, number>();
  for (const { found } of odd) counts.set(found, (counts.get(found) ?? 0) + 1);
  return { other: [...counts].sort((a, b) => b[1] - a[1])[0][0], doubtful };
}

/** Why a side has to be in its language. */
export const EXPECTATIONS = {
  source: "the model reads",
  target: "the model translates into",
  side: "should be in",
  reference: "the translations are in",
};

/** Refuses what is mostly in another language. A few doubtful lines are only counted. */
export async function checkLanguage(
  evidence: LanguageEvidence,
  expected: string | undefined,
  why: keyof typeof EXPECTATIONS,
): Promise<Doubt[]> {
  if (expected === undefined) return [];
  const { other, doubtful } = await judgeLanguage(evidence, expected);
  if (!other) return doubtful;
  const { name, language } = evidence;
  throw new ReadingError(
    `${name} ${language ? "is" : "seems to be"} in ${languageName(other)}, ` +
      `but ${EXPECTATIONS[why]} ${languageName(expected)}.`,
    ["anyLanguage"],
  );
}

/** Refuses references in another language than the translations that they are to score. */
export async function checkSameLanguage(
  translations: LanguageEvidence,
  references: LanguageEvidence,
): Promise<Doubt[]> {
  const { lines } = translations;
  const spread = lines.filter((_, index) => index % Math.ceil(lines.length / 10) === 0);
  const language =
    translations.language ?? (await languageOfText(spread.map(({ text }) => text.slice(0, 80)).join(" ")));
  if (!language || (await judgeLanguage(translations, language)).other) return [];
  const { other, doubtful } = await judgeLanguage(references, language);
  if (!other) return doubtful;
  // Files of mixed languages have no one language to differ in.
  const [ownFits, otherFits] = [await judgeLanguage(references, other), await judgeLanguage(translations, other)];
  if (ownFits.other || !otherFits.other) return [];
  return checkLanguage(references, language, "reference");
}

/** What a corpus carries, so that it can be checked once the model is known. A side that was insisted on is absent. */
export interface CorpusLanguages {
  source?: LanguageEvidence;
  target?: LanguageEvidence;
}

/** Refuses a corpus, or its references, in another language than the model's. */
export async function checkLanguages(
  { languages = {} }: { languages?: CorpusLanguages },
  wanted: { source: string; target: string },
): Promise<void> {
  for (const side of ["source", "target"] as const) {
    if (languages[side]) await checkLanguage(languages[side], wanted[side], side);
  }
}

export interface LanguageOptions {
  /** Takes the text whatever language it seems to be in. */
  anyLanguage?: boolean;
}

/** Checks now if the language is given, and gives what a later `checkLanguages` needs. */
export async function settleLanguage(
  evidence: LanguageEvidence,
  { language, anyLanguage }: LanguageOptions & { language?: string },
  side: keyof CorpusLanguages,
): Promise<{ doubtful: Doubt[]; languages: CorpusLanguages }> {
  if (anyLanguage) return { doubtful: [], languages: {} };
  const doubtful = await checkLanguage(evidence, language, side);
  return { doubtful, languages: { [side]: language ? { name: evidence.name, language, lines: [] } : evidence } };
}
