import type { Sentence } from "../sentence.ts";
import { isElided, wordSet } from "../spelling.ts";
import { agreement } from "./agreement.ts";
import { hasTag, keepsElision, skip, startsWithVowel, CLITICS, wordAt } from "./context.ts";
import { numberOfDeterminer, opensPhrase } from "./noun-phrase.ts";
import { verbControls } from "./verb-controls.ts";
import { infinitiveAt } from "./verb-phrase.ts";

// Each has one form for both genders, and can stand before or after a noun.
const ADJECTIVES = ["superbe", "terrible", "magnifique", "étrange", "énorme", "incroyable"];

/** They build phrases that no other adjective can: "l'an dernier", "le tout premier". */
const PLACING = /^(derni|premi|prochain|suivant|moindre|même|tou[st])/;

const DEGREES = ["très", "assez", "trop", "plutôt"];
const NEGATIONS = ["pas", "plus", "jamais", "guère"];
const ADVERBS = ["souvent", "parfois", "vraiment", "aussi", "encore"];
const FREE_ADVERBS = wordSet("alors aujourd'hui déjà enfin ensuite hier ici maintenant toujours");

/** They keep the gender and number. */
const PRONOUNS = new Map([
  ["il", ["celui-ci", "chacun", "on"]],
  ["elle", ["celle-ci", "chacune", "on"]],
  ["ils", ["ceux-ci", "certains", "eux"]],
  ["elles", ["celles-ci", "certaines", "toutes"]],
]);

function adjectiveControls(sentence: Sentence, word: number): string[] {
  const text = wordAt(sentence, word);
  // One with a complement ("prêt à") cannot be swapped, and "gros" or "heureux" does not show its number.
  const hasComplement = /^(à|aux?|de|d'|du|des|que|qu')$/.test(wordAt(sentence, word + 1));
  if (hasComplement || PLACING.test(text) || /([^a]ux|[aio]s)$/.test(text)) return [];
  // A participle may start a clause, and a capital or a second adjective suggests a name or a term.
  const isPlain =
    /^\p{Ll}/u.test(sentence.words[word].text) && !/ée?s?$/.test(text) && !hasTag(sentence, word + 1, "ADJ");
  if (!isPlain || !(hasTag(sentence, word - 1, "NOUN", "DET", "AUX") || DEGREES.includes(wordAt(sentence, word - 1))))
    return [];
  // Before a noun, the first sound decides between "ce" and "cet", "ma" and "mon".
  const keepsSound = (other: string): boolean =>
    !hasTag(sentence, word - 1, "DET") ||
    startsWithVowel(other) === (startsWithVowel(text) || isElided(wordAt(sentence, word - 1)));
  return ADJECTIVES.filter(keepsSound).map((other) => (/[sx]$/.test(text) ? `${other}s` : other));
}

function adverbControls(sentence: Sentence, word: number): string[] {
  const [text, next] = [wordAt(sentence, word), wordAt(sentence, word + 1)];
  if (DEGREES.includes(text)) return hasTag(sentence, word + 1, "ADJ", "ADV") ? DEGREES : [];
  if (!hasTag(sentence, word - 1, "VERB", "AUX") || (/^(de|d'|que|qu')$/.test(next) && text !== "pas")) return [];
  if (text === "pas" || text === "jamais") return hasTag(sentence, word + 1, "ADV") ? [] : NEGATIONS;
  return ADVERBS.includes(text) || FREE_ADVERBS.has(text) || text.endsWith("ment") ? ADVERBS : [];
}

function pronounControls(sentence: Sentence, word: number): string[] {
  const [before, text] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  const verb = infinitiveAt(
    sentence,
    skip(sentence, word + 1, 1, (index) => CLITICS.has(wordAt(sentence, index))),
  );
  // "Il" may stand for nobody: "il faut", "il y a", "il est clair que".
  const mayBeImpersonal =
    text === "il" &&
    (/^(agir|être|exister|faire|falloir|neiger|paraître|rester|sembler|suffire|valoir)$/.test(verb) ||
      [1, 2].some((ahead) => wordAt(sentence, word + ahead) === "y"));
  return verb === "" || mayBeImpersonal || before === "s'" ? [] : (PRONOUNS.get(text) ?? []);
}

function candidates(sentence: Sentence, word: number): readonly string[] {
  const verbs = [...agreement.controls(sentence, word), ...verbControls(sentence, word)];
  if (verbs.length > 0) return verbs;
  if (hasTag(sentence, word, "ADJ")) return adjectiveControls(sentence, word);
  if (hasTag(sentence, word, "ADV")) return adverbControls(sentence, word);
  if (hasTag(sentence, word, "PRON")) return pronounControls(sentence, word);
  if (!opensPhrase(sentence, word) || wordAt(sentence, word).startsWith("aucun")) return [];
  return numberOfDeterminer(wordAt(sentence, word)) === "plural"
    ? ["ces", "mes", "leurs", "nos"]
    : ["notre", "votre", "leur"];
}

export function otherControls(sentence: Sentence, word: number): string[] {
  const [before, text] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  return candidates(sentence, word).filter(
    (other) => other !== text && (other[0] === text[0] || keepsElision(before, other)),
  );
}
