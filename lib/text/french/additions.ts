import type { Additions, Replacement } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { isElided, wordSet } from "../spelling.ts";
import { hasTag, keepsElision, startsWithConsonant, startsWithVowel, wordAt } from "./context.ts";
import { verbBefore } from "./government.ts";
import { nounFrom, numberOfDeterminer, opensPhrase, WEEKDAYS } from "./noun-phrase.ts";
import { otherNumber } from "./number.ts";
import { MODALS, startsInfinitive } from "./verb-phrase.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

/** A place where learners add a word. */
interface Gap {
  words: Replacement[];
  /** The words that are surely wrong there. */
  sure: readonly string[];
  controls: readonly string[];
}

type Rule = (sentence: Sentence, word: number) => Gap | null;

const POINTING = wordSet("mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs ce cette ces");
const COUNTING = wordSet("plusieurs quelques deux trois quatre cinq six sept huit dix");
const LIKING = wordSet("aimer désirer détester souhaiter");
const DAYS = wordSet("aujourd'hui demain hier");

const REPORTING = wordSet(`
  admettre affirmer ajouter annoncer comprendre confirmer considérer constater croire déclarer dire espérer estimer
  expliquer imaginer indiquer montrer penser préciser prétendre promettre raconter reconnaître révéler savoir signifier
  souligner supposer`);

/** English speakers add "pour" to these. They can do without an object, so the result may be grammatical. */
const TAKEN_WITH_POUR = wordSet("attendre chercher demander payer");

/** Speakers of English or Spanish add "à" to these. */
const TAKEN_WITH_A = wordSet("aider appeler écouter regarder voir");

/** They get "à" too, and cannot do without a direct object. */
const NEEDING_OBJECT = wordSet(`
  accueillir accuser admirer adorer affronter aimer améliorer approuver atteindre battre blesser concerner connaître
  contacter contenir convaincre créer critiquer défendre détester détruire éliminer embrasser épouser éviter influencer
  interroger inviter obtenir posséder protéger provoquer quitter rejoindre remercier remplacer remporter rencontrer
  respecter saluer sauver soutenir subir surveiller utiliser visiter`);

const drawn = (text: string, weight = 1): Replacement => ({ text, weight });

/** "De" as the next word needs it. An h does not tell. */
function deBefore(next: string, weight = 1): Replacement[] {
  if (startsWithVowel(next)) return [drawn("d'", weight)];
  return startsWithConsonant(next) ? [drawn("de", weight)] : [];
}

function isPluralNoun(sentence: Sentence, word: number): boolean {
  return nounFrom(sentence, word) === word && otherNumber(wordAt(sentence, word))?.number === "singular";
}

/** For a place just after a verb and its adverbs. */
function focusAdverbs(sentence: Sentence, word: number): string[] {
  if (wordAt(sentence, word - 1) === "pas") return ["seulement", "vraiment", "encore"];
  return hasTag(sentence, word - 1, "ADV") ? [] : ["seulement", "aussi", "encore", "même"];
}

/** "Je veux de partir." */
const afterModal: Rule = (sentence, word) => {
  const verb = verbBefore(sentence, word);
  // "Fait de" and "se doit de" are right.
  const isReflexive = [2, 3].some((back) => /^(se|s'|me)$/.test(wordAt(sentence, word - back)));
  if (!MODALS.has(verb) || verb === "faire" || isReflexive) return null;
  if (hasTag(sentence, word, "ADV") || !startsInfinitive(sentence, word)) return null;
  return {
    words: [...deBefore(wordAt(sentence, word), 2), drawn("à")],
    // So are "aime à lire", "souhaite de partir" and "veut à boire".
    sure: LIKING.has(verb) ? [] : ["de", "d'", ...(/^(vouloir|falloir)$/.test(verb) ? [] : ["à"])],
    controls: focusAdverbs(sentence, word),
  };
};

/** "Je pense de que…", as in Spanish. */
const beforeClause: Rule = (sentence, word) => {
  if (!/^qu[e']$/.test(wordAt(sentence, word)) || !REPORTING.has(verbBefore(sentence, word))) return null;
  // In "ne dit que la vérité", no clause follows.
  const isOnly = wordAt(sentence, word - 1) !== "pas" && /^n[e']$/.test(wordAt(sentence, word - 2));
  return isOnly ? null : { words: [drawn("de")], sure: ["de", "à"], controls: focusAdverbs(sentence, word) };
};

/** "Il arrive sur lundi." */
const beforeDay: Rule = (sentence, word) => {
  const text = wordAt(sentence, word);
  if (!(WEEKDAYS.has(text) || DAYS.has(text)) || verbBefore(sentence, word) === "") return null;
  const words = DAYS.has(text) ? [drawn("en")] : [drawn("en"), drawn("sur")];
  return { words, sure: ["en", "dans"], controls: focusAdverbs(sentence, word) };
};

/** "Il cherche pour la gare", "il visite à la ville". */
const beforeObject: Rule = (sentence, word) => {
  const verb = opensPhrase(sentence, word) ? verbBefore(sentence, word) : "";
  if (verb === "") return null;
  // With most verbs, a word is only offered. "À le" would be an error of another kind.
  const weight = Number(TAKEN_WITH_A.has(verb) || NEEDING_OBJECT.has(verb));
  const usual = /^les?$/.test(wordAt(sentence, word)) ? [drawn("pour", 0)] : [drawn("à", weight)];
  const isPassive = verbBefore(sentence, word - 1) === "être";
  return {
    words: TAKEN_WITH_POUR.has(verb) ? [drawn("pour")] : usual,
    sure: NEEDING_OBJECT.has(verb) && !isPassive ? ["à"] : [],
    controls: focusAdverbs(sentence, word),
  };
};

/** "Le mon frère", as in Italian and Portuguese. */
const beforePossessive: Rule = (sentence, word) => {
  const [before, text, next] = [word - 1, word, word + 1].map((index) => wordAt(sentence, index));
  if (!POINTING.has(text) || !hasTag(sentence, word, "DET")) return null;
  const article = numberOfDeterminer(text) === "plural" ? "les" : /(a|tte)$/.test(text) ? "la" : "le";
  // "Notre", and "mon" before a vowel, hide the gender, so "le" might be wrong twice over.
  const hidesGender = /(tre|eur)$/.test(text) || (text.endsWith("on") && !startsWithConsonant(next));
  const controls = /^(avec|pour)$/.test(before)
    ? ["seulement", "uniquement", "notamment"]
    : ["même", "surtout"].filter(() => hasTag(sentence, word - 1, "SCONJ", "CCONJ"));
  return { words: [drawn(article, Number(!hidesGender))], sure: [...ARTICLES], controls };
};

/** "Beaucoup de les gens." */
const beforeBarePlural: Rule = (sentence, word) =>
  wordAt(sentence, word - 1) === "de" && isPluralNoun(sentence, word)
    ? { words: [drawn("les")], sure: ["les", "des"], controls: ["ces", "mes", "nos", "leurs"] }
    : null;

/** "Plusieurs de livres", on the pattern of "beaucoup de". */
const afterNumber: Rule = (sentence, word) =>
  COUNTING.has(wordAt(sentence, word - 1)) && isPluralNoun(sentence, word)
    ? { words: deBefore(wordAt(sentence, word)), sure: ["de", "d'"], controls: ["autres", "terribles", "étranges"] }
    : null;

/** "En le 2018", as in Spanish. */
const beforeYear: Rule = (sentence, word) =>
  wordAt(sentence, word - 1) === "en" && /^(1\d|20)\d\d$/.test(wordAt(sentence, word))
    ? { words: [drawn("le")], sure: [...ARTICLES], controls: ["mars", "avril", "juin"] }
    : null;

const RULES = [
  afterModal,
  beforeClause,
  beforeDay,
  beforeObject,
  beforePossessive,
  beforeBarePlural,
  afterNumber,
  beforeYear,
];

function gapsAt(sentence: Sentence, word: number): Gap[] {
  return RULES.flatMap((rule) => rule(sentence, word) ?? []);
}

function wordsBefore(sentence: Sentence, word: number): Replacement[] {
  // A capital would stay on the word, and an elided word needs the vowel after it.
  if (/^\p{Lu}/u.test(sentence.words[word].text) || isElided(wordAt(sentence, word - 1))) return [];
  return gapsAt(sentence, word).flatMap(({ words }) => words);
}

function isSure(sentence: Sentence, word: number, noisy: string): boolean {
  const [before, text] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  if (!ARTICLES.has(noisy) && !PREPOSITIONS.has(noisy)) return false;
  const isArticle = ARTICLES.has(text) && hasTag(sentence, word, "DET");
  // Two articles, but for "l'un" and "un des"; or a pair that would have to be "au" or "du".
  if (isArticle && (noisy === text || (ARTICLES.has(noisy) && text.startsWith("l")))) return true;
  if (isArticle && /^(à|de) les?$/.test(`${noisy} ${text}`)) return true;
  if (/^(à|de) les?$/.test(`${before} ${noisy}`) && nounFrom(sentence, word) !== null) return true;
  return gapsAt(sentence, word).some(({ sure }) => sure.includes(noisy));
}

function controls(sentence: Sentence, word: number): string[] {
  const all = gapsAt(sentence, word).flatMap((gap) => gap.controls);
  return [...new Set(all)].filter((control) => keepsElision(wordAt(sentence, word - 1), control));
}

export const additions: Additions = { wordsBefore, isSure, controls };
