import type { Sentence } from "../sentence.ts";
import { adjectiveForms } from "./adjectives.ts";
import { isMannerAdverb, MID_ADVERBS } from "./adverbs.ts";
import { formsSpelt, verbsOf } from "./conjugation.ts";
import { hasTag, isPause, wordAt } from "./context.ts";
import { governorOf } from "./governor.ts";
import { headFrom } from "./noun-phrase.ts";
import { verbsLike } from "./verb-controls.ts";
import { POSSESSIVES } from "./words.ts";

/** The words of a group can stand for one another. */
const PRONOUNS = ["he she", "we they", "me him us them", "someone everyone", "something everything"].map((group) =>
  group.split(" "),
);
const MODALS = ["could should would might must will", "can't couldn't shouldn't won't wouldn't"].map((group) =>
  group.split(" "),
);

/** By degree. Their first letter tells "a" from "an". */
const ADJECTIVES = [
  ["strange", "new", "small", "old", "odd", "unusual"],
  ["stranger", "newer", "smaller", "older", "odder", "easier"],
  ["strangest", "newest", "smallest", "oldest", "oddest", "easiest"],
];
const QUANTIFIERS = /^(enough|few|fewer|last|least|less|many|more|most|much|next|only|other|own|same|several|such)$/;

/** For an adjective, an adverb, a pronoun, a modal, or a verb in any form. */
export function otherControls(sentence: Sentence, word: number): string[] {
  const text = wordAt(sentence, word);
  const before = wordAt(sentence, word - 1);
  return sameClass(sentence, word).filter(
    (control) => control !== text && (!/^an?$/.test(before) || /^[aeiou]/.test(control) === (before === "an")),
  );
}

function sameClass(sentence: Sentence, word: number): string[] {
  const text = wordAt(sentence, word);
  const groupOf = (groups: string[][], member: string): string[] =>
    groups.find((group) => group.includes(member)) ?? [];
  switch (sentence.tags[word]) {
    case "ADJ":
      return adjectivesLike(sentence, word);
    case "ADV":
      return adverbsLike(sentence, word);
    case "PRON":
      if (POSSESSIVES.has(text)) return headFrom(sentence, word + 1) === null ? [] : [...POSSESSIVES];
      // A reflexive would no longer match.
      return /sel(f|ves)\b/.test(sentence.text) ? [] : groupOf(PRONOUNS, text);
    case "AUX":
      return groupOf(MODALS, /^(can|may)$/.test(text) ? "could" : text);
    case "VERB": {
      const [verb] = verbsOf(text, sentence.lexicon);
      const forms = verb ? formsSpelt(verb, text) : [];
      const wanted = governorOf(sentence, word)?.forms ?? ["past"];
      const form = forms.find((own) => wanted.includes(own)) ?? forms[0];
      return form ? verbsLike(sentence, word, form) : [];
    }
    default:
      return [];
  }
}

/** None where the adjective has a complement, which another might not take: "fond of". */
function adjectivesLike(sentence: Sentence, word: number): string[] {
  const text = wordAt(sentence, word);
  const standsAlone =
    isPause(sentence, word + 1) || hasTag(sentence, word + 1, "NOUN", "CCONJ") || wordAt(sentence, word + 1) === "than";
  if (!standsAlone || QUANTIFIERS.test(text)) return [];
  const isInflected = adjectiveForms(text).indexOf(text) > 0;
  return ADJECTIVES[isInflected ? (text.endsWith("st") ? 2 : 1) : 0];
}

function adverbsLike(sentence: Sentence, word: number): string[] {
  const text = wordAt(sentence, word);
  if (/^(very|quite|rather|really|fairly|extremely)$/.test(text) && hasTag(sentence, word + 1, "ADJ"))
    return ["very", "fairly", "really", "extremely", "unusually"];
  if (MID_ADVERBS.has(text) && hasTag(sentence, word + 1, "VERB")) return ["often", "also", "usually", "sometimes"];
  const isByVerb = hasTag(sentence, word + 1, "VERB") || isPause(sentence, word + 1);
  return isMannerAdverb(sentence, word) && isByVerb ? ["quietly", "slowly", "suddenly", "easily"] : [];
}
