import type { Replacement, VerbErrors } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { agreement } from "./agreement.ts";
import { AUXILIARIES, finiteReadings, type NonFinite, nonFiniteForm, verbsOf } from "./conjugation.ts";
import { CLITICS, keepsElision, wordAt } from "./context.ts";
import { opensPhrase } from "./noun-phrase.ts";
import { verbControls } from "./verb-controls.ts";
import type { Conjugation } from "./verb-families.ts";
import { beforeClitics, governedVerbAt, governorOf, verbAt } from "./verb-phrase.ts";

/** Forms of verbs that are also adjectives, or nouns that need no article: "est calme", "a envie", "sans permis". */
const LOOKALIKES = wordSet(`
  active acquis adverse aveugle calme célèbre complète conforme double écrit égale envie équivoque fait ferme fixe force
  grave hâte libre lisse marché mort part partie peine permis place précise présente reçu sèche signe triple vide valide`);

function formOf(verb: Conjugation, word: string): NonFinite | "finite" | null {
  return nonFiniteForm(verb, word) ?? (finiteReadings(verb, word).length > 0 ? "finite" : null);
}

function wrongForms(sentence: Sentence, word: number): Replacement[] {
  const governed = governedVerbAt(sentence, word);
  if (!governed) return [];
  const { verb, form } = governed;
  const [before, clean] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  const other = form === "infinitive" ? verb.participle : verb.infinitive;
  const present = verb.finite.present[2]!;
  // The infinitive and the participle of most verbs sound alike, so writers confuse those most.
  const forms = [{ text: other, weight: 3 }];
  if (present !== verb.participle && !AUXILIARIES.has(verb.infinitive)) forms.push({ text: present, weight: 1 });
  return forms.filter(({ text }) => text[0] === clean[0] || keepsElision(before, text));
}

function covers(sentence: Sentence, word: number, noisy: string): boolean {
  if (!verbAt(sentence, word) || agreement.covers(sentence, word, noisy)) return false;
  const clean = wordAt(sentence, word);
  const isFinite = agreement.formAt(sentence, word) !== null;
  return verbsOf(clean, sentence.lexicon).some((verb) => {
    // "Dit" is a present and a participle. Its place tells which, and "dit" for "disait" is a change of tense.
    if (isFinite && finiteReadings(verb, clean).length > 0 && finiteReadings(verb, noisy).length > 0) return false;
    const form = formOf(verb, noisy);
    return form !== null && form !== formOf(verb, clean);
  });
}

function isSure(sentence: Sentence, word: number, noisy: string): boolean {
  const governed = governedVerbAt(sentence, word);
  if (!governed || !covers(sentence, word, noisy)) return false;
  const { verb, governor } = governed;
  const form = formOf(verb, noisy);
  const isPlainlyVerb = CLITICS.has(wordAt(sentence, word - 1)) || opensPhrase(sentence, word + 1);
  if (form === "gerund" || (LOOKALIKES.has(noisy) && !isPlainlyVerb)) return false;
  switch (governor.kind) {
    case "auxiliary":
      // "Partir, c'est mourir."
      return form === "finite" || !/^c[e']$/.test(wordAt(sentence, beforeClitics(sentence, governor.word)));
    case "modal":
      return true;
    case "half-modal":
      return form === "finite" && isPlainlyVerb;
    case "preposition":
      // Many presents are nouns too, as in "une tentative de contrôle", and "rien de changé" is right.
      if (form === "finite") return isPlainlyVerb;
      return !/^(rien|chose|personne|quoi)$/.test(wordAt(sentence, governor.word - 1));
  }
}

function formAt(sentence: Sentence, word: number): string | null {
  const verb = verbAt(sentence, word);
  const form = verb && governorOf(sentence, word) && formOf(verb, wordAt(sentence, word));
  return form === "gerund" ? null : form;
}

export const verbForm: VerbErrors = {
  lacking: "infinitive or participle after a verb or a preposition",
  wrongForms,
  covers,
  isSure,
  formAt,
  controls: verbControls,
};
