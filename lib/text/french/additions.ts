import type { Additions, Replacement } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { isElided, wordSet } from "../spelling.ts";
import { hasTag, keepsElision, startsWithConsonant, startsWithVowel, wordAt } from "./context.ts";
import { verbBefore } from "./government.ts";
import { nounFrom, numberOfDeterminer, opensPhrase, QUANTITIES, WEEKDAYS } from "./noun-phrase.ts";
import { otherNumber } from "./number.ts";
import { MODALS, startsInfinitive } from "./verb-phrase.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

const POSSESSIVES = wordSet("mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs");
const DEMONSTRATIVES = wordSet("ce cet cette ces");

/** English speakers add "pour" to these. They can do without an object, so the result may be grammatical. */
const TAKEN_WITH_POUR = wordSet("attendre chercher demander payer");

/** Speakers of English or Spanish add "à" to these. */
const TAKEN_WITH_A = wordSet("aider appeler écouter regarder voir");

/** They get "à" too, and cannot do without a direct object. */
const NEEDING_OBJECT = wordSet(`
  accueillir adorer affronter aimer améliorer approuver atteindre battre blesser concerner connaître contacter contenir
  convaincre créer critiquer détester éliminer épouser éviter franchir influencer inviter obtenir posséder provoquer
  quitter rejoindre remercier remplacer remporter rencontrer respecter soutenir subir utiliser visiter`);

const FOCUS_ADVERBS = ["seulement", "même", "surtout", "aussi", "encore"];

const drawn = (text: string, weight = 1): Replacement => ({ text, weight });

/** "Je veux de partir." */
function followsModal(sentence: Sentence, word: number): boolean {
  const verb = verbBefore(sentence, word);
  // "Fait de" and "se doit de" are right, and "nous" after a verb is not always a clitic.
  const isReflexive = [2, 3].some((back) => /^(se|s'|me)$/.test(wordAt(sentence, word - back)));
  return (
    MODALS.has(verb) &&
    verb !== "faire" &&
    !isReflexive &&
    !hasTag(sentence, word, "ADV") &&
    startsInfinitive(sentence, word)
  );
}

/** "Beaucoup de les gens." */
function followsQuantity(sentence: Sentence, word: number): boolean {
  const isPlural = hasTag(sentence, word, "NOUN") && otherNumber(wordAt(sentence, word))?.number === "singular";
  return isPlural && wordAt(sentence, word - 1) === "de" && QUANTITIES.has(wordAt(sentence, word - 2));
}

/** "Il arrive sur lundi." */
function isDayAfterVerb(sentence: Sentence, word: number): boolean {
  return WEEKDAYS.has(wordAt(sentence, word)) && verbBefore(sentence, word) !== "";
}

function isObject(sentence: Sentence, word: number): boolean {
  return opensPhrase(sentence, word) && verbBefore(sentence, word) !== "";
}

/** "Le mon frère", as Italian and Portuguese have it. */
function articlesBefore(sentence: Sentence, word: number): Replacement[] {
  if (followsQuantity(sentence, word)) return [drawn("les")];
  const text = wordAt(sentence, word);
  if (!POSSESSIVES.has(text) || !hasTag(sentence, word, "DET")) return [];
  if (numberOfDeterminer(text) === "plural") return [drawn("les")];
  return [drawn(text.endsWith("a") ? "la" : "le")];
}

function prepositionsBefore(sentence: Sentence, word: number): Replacement[] {
  const [text, verb] = [wordAt(sentence, word), verbBefore(sentence, word)];
  if (followsModal(sentence, word)) {
    const de = startsWithConsonant(text) ? [drawn("de", 2)] : startsWithVowel(text) ? [drawn("d'", 2)] : [];
    return [...de, drawn("à")];
  }
  if (isDayAfterVerb(sentence, word)) return [drawn("en"), drawn("sur")];
  if (!isObject(sentence, word)) return [];
  if (TAKEN_WITH_POUR.has(verb)) return [drawn("pour")];
  // "À le" would be an error of another kind. With any other verb, "à" is only offered.
  return /^les?$/.test(text) ? [] : [drawn("à", Number(TAKEN_WITH_A.has(verb) || NEEDING_OBJECT.has(verb)))];
}

function wordsBefore(sentence: Sentence, word: number): Replacement[] {
  // The first word would keep its capital.
  if (word === 0 || isElided(wordAt(sentence, word - 1))) return [];
  return [...articlesBefore(sentence, word), ...prepositionsBefore(sentence, word)];
}

function isSure(sentence: Sentence, word: number, noisy: string): boolean {
  const text = wordAt(sentence, word);
  if (ARTICLES.has(noisy)) {
    const isDeterminer = [POSSESSIVES, DEMONSTRATIVES, ARTICLES].some((words) => words.has(text));
    if (isDeterminer && hasTag(sentence, word, "DET")) return !/^(un|une|des)$/.test(text) || text === noisy;
    return /^les?$/.test(noisy) && /^(à|de)$/.test(wordAt(sentence, word - 1)) && nounFrom(sentence, word) !== null;
  }
  if (!PREPOSITIONS.has(noisy)) return false;
  const verb = verbBefore(sentence, word);
  if (/^(à|de)$/.test(noisy) && /^les?$/.test(text) && hasTag(sentence, word, "DET")) return true;
  // "Aime à lire" is right, and so is "veut à boire".
  if (followsModal(sentence, word))
    return /^d[e']$/.test(noisy) || (noisy === "à" && !/^(aimer|vouloir|falloir)$/.test(verb));
  if (isDayAfterVerb(sentence, word)) return noisy === "en" || noisy === "dans";
  return noisy === "à" && isObject(sentence, word) && NEEDING_OBJECT.has(verb) && !isPassive(sentence, word);
}

/** A passive has no object to lose, and a phrase after it says when or where. */
function isPassive(sentence: Sentence, word: number): boolean {
  return verbBefore(sentence, word - 1) === "être";
}

function controls(sentence: Sentence, word: number): string[] {
  const before = wordAt(sentence, word - 1);
  if (followsQuantity(sentence, word)) return ["ces", "mes", "nos", "leurs"];
  if (followsModal(sentence, word) || isObject(sentence, word) || isDayAfterVerb(sentence, word)) {
    // After "pas" or another adverb, few more can follow.
    return hasTag(sentence, word - 1, "ADV") ? ["seulement", "vraiment"] : FOCUS_ADVERBS;
  }
  if (!opensPhrase(sentence, word)) return [];
  if (/^(avec|pour)$/.test(before)) return ["seulement", "uniquement", "notamment"];
  const startsClause = hasTag(sentence, word - 1, "SCONJ", "CCONJ") || before === ",";
  return startsClause ? ["même", "surtout"].filter((adverb) => keepsElision(before, adverb)) : [];
}

export const additions: Additions = { wordsBefore, isSure, controls };
