import { z } from "zod";
import { parseVersioned } from "../../../base/parse.ts";
import { otherNumber } from "../../../text/english/number.ts";
import { plain } from "../../../text/spelling.ts";
import type { Tag } from "../../../text/tags.ts";

export const WORDNET_VERSION = 1;

/** By lemma, its hypernyms and its hyponyms. Every list is words with spaces between. */
const relatives = z.record(z.string(), z.tuple([z.string(), z.string()]));

const wordnetFile = z.object({
  version: z.literal(WORDNET_VERSION),
  licence: z.string(),
  nouns: relatives,
  verbs: relatives,
  /** Each is the infinitive, third person, gerund, past and participle. */
  conjugations: z.array(z.string()),
  examples: z.array(z.string()),
});

export type WordNetFile = z.infer<typeof wordnetFile>;

export interface WordNet {
  /** A word's hypernyms and its hyponyms, in lower case and inflected as it is. */
  relatives(word: string, tag: Tag): string[][];
  /** Sentences from its glosses. */
  examples: string[];
}

export function readWordNet(json: unknown): WordNet {
  const file = parseVersioned(wordnetFile, WORDNET_VERSION, json, "The WordNet file");
  const [nouns, verbs] = [file.nouns, file.verbs].map((table) => new Map(Object.entries(table)));
  const conjugations = file.conjugations.map((forms) => forms.split(" "));
  const byInfinitive = new Map(conjugations.map((forms) => [forms[0], forms]));
  const byForm = new Map<string, string[][]>();
  for (const forms of conjugations) {
    for (const form of new Set(forms)) byForm.set(form, [...(byForm.get(form) ?? []), forms]);
  }

  function inflected(lists: string[] = [], inflect: (lemma: string) => string | undefined): string[][] {
    return lists.map((list) => list.split(" ").flatMap((lemma) => (lemma && inflect(lemma)) || []));
  }

  function ofNoun(word: string): string[][] {
    const other = otherNumber(word);
    if (other?.number !== "singular") return inflected(nouns.get(word), (lemma) => lemma);
    return inflected(nouns.get(other.text), (lemma) => otherNumber(lemma)?.text);
  }

  /** "Found" belongs to two verbs, and is left alone. "Walked" fills two places, so its substitute must fill both. */
  function ofVerb(word: string): string[][] {
    const [own, rival] = byForm.get(word) ?? [];
    if (!own || rival) return [];
    return inflected(verbs.get(own[0]), (lemma) => {
      const forms = byInfinitive.get(lemma)?.filter((_, place) => own[place] === word);
      return new Set(forms).size === 1 ? forms![0] : undefined;
    });
  }

  return {
    relatives: (word, tag) => (tag === "NOUN" ? ofNoun(plain(word)) : tag === "VERB" ? ofVerb(plain(word)) : []),
    examples: file.examples,
  };
}
