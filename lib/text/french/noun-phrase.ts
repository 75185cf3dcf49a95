import type { NounNumber } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { hasTag, skip, wordAt } from "./context.ts";

const SINGULAR_DETERMINERS = wordSet(`
  le la l' un une du au ce cet cette mon ma ton ta son sa notre votre leur chaque aucun aucune`);
const PLURAL_DETERMINERS = wordSet(`
  les des aux ces mes tes ses nos vos leurs plusieurs quelques certains certaines
  deux trois quatre cinq six sept huit dix douze quinze vingt trente`);

export const WEEKDAYS = wordSet("lundi mardi mercredi jeudi vendredi samedi dimanche");

/** They can say when, or how much, with no preposition or no article: "la nuit", "depuis mai". */
const TIME_NOUNS = wordSet(`
  an année après-midi automne été fin fois heure hiver instant jour journée lendemain matin matinée midi minuit minute
  mois moment nuit période printemps saison seconde semaine siècle soir soirée temps veille week-end début décennie
  janvier février mars avril mai juin juillet août septembre octobre novembre décembre`);

/** "De" and a bare noun follow them. */
export const QUANTITIES = wordSet("assez autant beaucoup combien davantage moins peu plus tant tellement trop");

/** Unlike "avec soin" or "sur place", these take no bare noun. */
export const NEEDING_DETERMINER = wordSet(`
  chez dans depuis derrière devant durant envers malgré parmi pendant selon suivant vers`);

export function numberOfDeterminer(word: string): NounNumber | null {
  if (SINGULAR_DETERMINERS.has(word)) return "singular";
  return PLURAL_DETERMINERS.has(word) ? "plural" : null;
}

/** Whether a noun phrase starts here that no preposition is part of, as one may be of "du" and "des". */
export function opensPhrase(sentence: Sentence, word: number): boolean {
  const text = wordAt(sentence, word);
  return hasTag(sentence, word, "DET") && numberOfDeterminer(text) !== null && !/^(du|des|aux?)$/.test(text);
}

/** The common noun that comes at `from`, or after the adjectives and numbers there. */
export function nounFrom(sentence: Sentence, from: number): number | null {
  const noun = skip(sentence, from, 1, (word) => hasTag(sentence, word, "ADJ", "NUM"));
  return hasTag(sentence, noun, "NOUN") && /^\p{Ll}{2}/u.test(sentence.words[noun].text) ? noun : null;
}

export function isTimeNoun(noun: string): boolean {
  return [noun, noun.replace(/s$/, "")].some((form) => TIME_NOUNS.has(form) || WEEKDAYS.has(form));
}
