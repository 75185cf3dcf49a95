import { GRAMMARS } from "./grammars.ts";
import type { Language } from "./languages.ts";
import type { Sentence } from "./sentence.ts";
import { plain } from "./spelling.ts";
import type { Tag } from "./tags.ts";
import { inCaseOf } from "./words.ts";

/** The other forms of a noun, verb or adjective, in the same part of speech and case. Each is one word. */
export type OtherInflections = (sentence: Sentence, word: number) => string[];

/** Fetches a language's tables on the first call. The result is for sentences in that language. */
export async function loadInflections(language: Language): Promise<OtherInflections> {
  const { otherNumber, loadParadigms } = GRAMMARS[language];
  const { verb, adjective } = await loadParadigms();

  function formsOf(text: string, tag: Tag): readonly string[] {
    if (tag === "VERB" || tag === "AUX") return verb(plain(text));
    if (tag === "ADJ") return adjective(plain(text));
    const other = tag === "NOUN" ? otherNumber(text) : null;
    return other ? [other.text] : [];
  }

  return ({ words, tags }, word) => {
    const { text } = words[word];
    return [...new Set(formsOf(text, tags[word]))]
      .filter((form) => form !== plain(text))
      .map((form) => inCaseOf(text, text.includes("’") ? form.replaceAll("'", "’") : form));
  };
}
