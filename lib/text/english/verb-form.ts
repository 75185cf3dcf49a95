import type { Replacement, VerbErrors } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { formsSpelt, regularised, type Verb, type VerbForm, verbsOf } from "./conjugation.ts";
import { canBe, hasTag, lemmaAt, wordAt } from "./context.ts";
import { type Governor, governorOf } from "./governor.ts";
import { opensObject } from "./noun-phrase.ts";
import { verbsLike } from "./verb-controls.ts";
import { INFINITIVE_TAKERS } from "./words.ts";

/** A verb in the form that its governor asks for. */
interface Governed {
  verb: Verb;
  form: VerbForm;
  governor: Governor;
}

/** By the right form, how often we draw each wrong one. The weights are a guess, and come from no count. */
const MISTAKEN_FOR: Partial<Record<VerbForm, [VerbForm, number][]>> = {
  base: [
    ["gerund", 2],
    ["past", 2],
    ["third", 1],
  ],
  participle: [
    ["base", 4],
    ["past", 2],
    ["gerund", 1],
  ],
  gerund: [
    ["base", 4],
    ["participle", 1],
  ],
};

/** The tagger often takes the gerund of "enjoy swimming" for a noun. */
function isVerb(sentence: Sentence, word: number): boolean {
  return (
    hasTag(sentence, word, "VERB", "AUX") || (hasTag(sentence, word, "NOUN") && lemmaAt(sentence, word - 1) === "enjoy")
  );
}

function verbsAt(sentence: Sentence, word: number): Verb[] {
  return isVerb(sentence, word) ? verbsOf(wordAt(sentence, word), sentence.lexicon) : [];
}

function governedAt(sentence: Sentence, word: number): Governed | null {
  const verbs = verbsAt(sentence, word);
  const governor = verbs.length > 0 ? governorOf(sentence, word) : null;
  if (!governor) return null;
  for (const verb of verbs) {
    const form = governor.forms.find((allowed) => verb[allowed].includes(wordAt(sentence, word)));
    if (form) return { verb, form, governor };
  }
  return null;
}

function wrongForms(sentence: Sentence, word: number): Replacement[] {
  const governed = governedAt(sentence, word);
  if (!governed) return [];
  const { verb, form } = governed;
  const byRule = form === "participle" ? regularised(verb, sentence.lexicon) : null;
  const wrong = (MISTAKEN_FOR[form] ?? []).map(([other, weight]) => ({ text: verb[other][0], weight }));
  return [...wrong, ...(byRule ? [{ text: byRule, weight: 1 }] : [])].filter(
    ({ text }, index, all) => !verb[form].includes(text) && all.findIndex((other) => other.text === text) === index,
  );
}

function isRegularised(sentence: Sentence, word: number, noisy: string): boolean {
  return verbsAt(sentence, word).some((verb) => regularised(verb, sentence.lexicon) === noisy);
}

function covers(sentence: Sentence, word: number, noisy: string): boolean {
  const text = wordAt(sentence, word);
  if (isRegularised(sentence, word, noisy)) return true;
  const governed = governedAt(sentence, word);
  if (governed) return formsSpelt(governed.verb, noisy).length > 0 && !governed.verb[governed.form].includes(noisy);
  // With no governor, two forms that can both be finite differ in tense or agreement.
  return verbsAt(sentence, word).some((verb) => {
    const [own, other] = [formsSpelt(verb, text), formsSpelt(verb, noisy)];
    const isNeverFinite = (forms: VerbForm[]): boolean =>
      forms.every((form) => form === "gerund" || form === "participle");
    if (other.length === 0 || own.some((form) => other.includes(form))) return false;
    return isNeverFinite(own) || isNeverFinite(other) || text === "be" || noisy === "be";
  });
}

/** Most of the doubt is that the wrong form is a noun or an adjective: "has work", "is open", "to closed doors". */
function isSure(sentence: Sentence, word: number, noisy: string): boolean {
  if (isRegularised(sentence, word, noisy)) return true;
  const governed = governedAt(sentence, word);
  if (!governed || !covers(sentence, word, noisy)) return false;
  const { verb, governor } = governed;
  const forms = formsSpelt(verb, noisy);
  // It may be another verb's right form: "to found".
  const fits = (other: Verb): boolean => governor.forms.some((form) => other[form].includes(noisy));
  if (verbsOf(noisy, sentence.lexicon).some(fits) || fits(verb)) return false;

  const hasObject = opensObject(sentence, word + 1);
  const mayModify = forms.includes("participle") && hasTag(sentence, word + 1, "NOUN", "PROPN", "ADJ");
  const isOnlyVerb = hasObject || hasTag(sentence, word, "AUX") || (!canBe(sentence, noisy, "npa") && !mayModify);
  const isGerund = forms.includes("gerund");
  switch (governor.kind) {
    case "modal":
      return true;
    case "do":
      return governor.index < word - 1 || /n't$/.test(wordAt(sentence, governor.index)) || (isOnlyVerb && !isGerund);
    case "to":
      return (
        (INFINITIVE_TAKERS.has(lemmaAt(sentence, governor.index - 1)) &&
          !hasTag(sentence, governor.index - 1, "NOUN")) ||
        (isOnlyVerb && !isGerund)
      );
    case "let":
      return lemmaAt(sentence, governor.index) === "let" && isOnlyVerb && !isGerund;
    case "have":
    case "'d":
      return isGerund ? hasObject || noisy === "being" : isOnlyVerb;
    case "be": {
      // "All I do is eat."
      const isCleft = lemmaAt(sentence, governor.index - 1) === "do";
      return !isCleft && (isOnlyVerb || (wordAt(sentence, word + 1) === "by" && !canBe(sentence, noisy, "a")));
    }
    case "preposition":
    case "enjoy":
      // "To" may begin an infinitive, and "while seated" and "kept locked" are right.
      if (wordAt(sentence, governor.index) === "to") return false;
      return forms.includes("participle")
        ? hasObject
        : isOnlyVerb || (governor.kind === "enjoy" && isSeldomNoun(sentence, noisy));
  }
}

/** As "swim" is, which as a noun would need an article: "enjoy swim". */
function isSeldomNoun(sentence: Sentence, text: string): boolean {
  return /:[34]/.test(sentence.lexicon.get(text) ?? "") && !canBe(sentence, text, "a");
}

/** A form that is never right after a governor takes the name of the one that it looks like. */
function formAt(sentence: Sentence, word: number): string | null {
  if (!isVerb(sentence, word) || !governorOf(sentence, word)) return null;
  const text = wordAt(sentence, word);
  const [verb] = verbsAt(sentence, word);
  if (!verb) return text.endsWith("ed") ? "participle" : null;
  const form = governedAt(sentence, word)?.form ?? formsSpelt(verb, text)[0];
  if (form === "gerund") return "gerund";
  return form === "past" || form === "participle" ? "participle" : "infinitive";
}

function controls(sentence: Sentence, word: number): string[] {
  const governed = governedAt(sentence, word);
  return governed ? verbsLike(sentence, word, governed.form) : [];
}

export const verbForm: VerbErrors = {
  lacking: "verb after a word such as can, to, has or is",
  wrongForms,
  covers,
  isSure,
  formAt,
  controls,
};
