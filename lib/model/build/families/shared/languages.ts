import { mapValues } from "../../../../base/arrays.ts";
import type { Framing } from "../../../pack/manifest.ts";

/** These come first in a list of languages, and so are its defaults: the paper's, with German as in the default model. */
const FIRST = ["en", "de", "es", "fr", "it", "nl"];

const languageOf = (tag: string): string => tag.split("_")[0].toLowerCase();

const canonical = (language: string): string =>
  /^[a-z]{2,3}$/.test(language) ? Intl.getCanonicalLocales(language)[0] : language;

/** `deu_Latn`, `de_DE` and `deu` are `de`. A language with no two-letter code keeps its three. */
function plainCode(tag: string): string {
  const language = languageOf(tag);
  return language.length === 3 && canonical(language).length === 2 ? canonical(language) : language;
}

/** Whatever their scripts. `tl`, `tgl_Latn` and `fil` are one language, though no one code stands for them in a pack. */
export function isSameLanguage(tag: string, other: string): boolean {
  return canonical(languageOf(tag)) === canonical(languageOf(other));
}

/** Each tag by its plain code, or by itself where several share a code, as `zho_Hans` and `zho_Hant` do. */
export function tagsByCode(tags: readonly string[]): Record<string, string> {
  const codes = tags.map(plainCode);
  const isShared = (code: string): boolean => codes.indexOf(code) !== codes.lastIndexOf(code);
  const entries = tags.map((tag, index) => [isShared(codes[index]) ? tag : codes[index], tag]);
  const rank = (code: string): number => (FIRST.includes(code) ? FIRST.indexOf(code) : FIRST.length);
  return Object.fromEntries(entries.sort(([a], [b]) => rank(a) - rank(b)));
}

export function numberedFrom(firstId: number, tags: readonly string[]): Record<string, number> {
  return Object.fromEntries(tags.map((tag, index) => [tag, firstId + index]));
}

/** Any language to any other. The encoder reads the source's tag, and nothing of the target. */
export function manyToMany(tagIds: Record<string, number>, end: number): Framing {
  const tags = tagsByCode(Object.keys(tagIds));
  return { sources: mapValues(tags, (tag) => [tagIds[tag]]), targets: mapValues(tags, () => []), end: [end], tags };
}
