// Where an article and its noun cannot go together.
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { breaksElision, differInElision, hasTag, skip, wordAt } from "./context.ts";
import { needsDe } from "./government.ts";
import { nounFrom, numberOfDeterminer } from "./noun-phrase.ts";
import { otherNumber } from "./number.ts";
import { ARTICLES } from "./words.ts";

type Gender = "masculine" | "feminine";

const GENDERS = new Map<string, Gender>([
  ["le", "masculine"],
  ["un", "masculine"],
  ["la", "feminine"],
  ["une", "feminine"],
]);

/** People of either sex, and nouns with a meaning for each gender. */
const BOTH_GENDERS = wordSet(`
  adulte aide ancêtre après-midi arbitre architecte athlète auteur aveugle cadre camarade capitaine chef collègue complice
  concierge critique diplomate docteur élève enfant esclave garde gosse guide interprète jeune juge maire malade médecin
  membre ministre modèle pilote poète porte-parole prof professeur proche responsable riche pauvre témoin
  autre même belge russe suisse tête pendule crêpe livre manche mémoire mode mort moule page part physique poêle politique
  poste radio somme tour vague vase voile solde finale merci espace œuvre`);
const BOTH_GENDERS_ENDING = /(iste|aire|logue|graphe|naute|crate|phile|phobe|phone|iatre|ique|able)$/;

/** "L'" hides the gender, which these endings then give. */
function genderByEnding(noun: string): Gender | null {
  if (/(tion|sion|ité|[ae]nce|ure|esse|ette|[^d]ie)$/.test(noun)) return "feminine";
  return /(ment|isme|[^m]age|.eau|[^ê]t|al|oir|ier)$/.test(noun) ? "masculine" : null;
}

/** Whether the form shows a number, which "prix" does not. "Fonds" may be the plural of "fond", but shows none. */
function showsNumber(noun: string): boolean {
  const other = otherNumber(noun);
  return other !== null && otherNumber(other.text) !== null;
}

function disagrees(clean: string, noisy: string, noun: string): boolean {
  if (numberOfDeterminer(clean) !== numberOfDeterminer(noisy)) {
    return showsNumber(noun) && otherNumber(noun)?.number === numberOfDeterminer(noisy);
  }
  if (BOTH_GENDERS.has(noun) || BOTH_GENDERS_ENDING.test(noun)) return false;
  const [right, wrong] = [GENDERS.get(clean) ?? genderByEnding(noun), GENDERS.get(noisy)];
  return right !== null && wrong !== undefined && right !== wrong;
}

export function isSureArticle(sentence: Sentence, word: number, noisy: string): boolean {
  const [before, clean, next] = [word - 1, word, word + 1].map((index) => wordAt(sentence, index));
  if (noisy === clean || !ARTICLES.has(clean) || !ARTICLES.has(noisy)) return false;
  if (differInElision(clean, noisy) || breaksElision(before, noisy) || breaksElision(noisy, next)) return true;
  // "L'" shows that an h is mute.
  if (clean === "l'" && /^l[ea]$/.test(noisy)) return true;
  // One object pronoun can stand for another, but no indefinite article can.
  if (hasTag(sentence, word, "PRON") && clean.startsWith("l")) return !noisy.startsWith("l");
  const noun = nounFrom(sentence, word + 1);
  if (noun === null) return false;
  // They would have to be "au", "du" and the like.
  if (/^(à les?|de les?|de des)$/.test(`${before} ${noisy}`)) return true;
  if (clean === "des" && needsDe(sentence, word)) return true;
  return disagrees(clean, noisy, wordAt(sentence, noun));
}

export function isSureNumber(sentence: Sentence, word: number): boolean {
  const noun = wordAt(sentence, word);
  if (!showsNumber(noun)) return false;
  const determiner = skip(sentence, word - 1, -1, (index) => hasTag(sentence, index, "ADJ"));
  const number = numberOfDeterminer(wordAt(sentence, determiner));
  return number !== null && !hasTag(sentence, determiner, "PRON", "NOUN") && number !== otherNumber(noun)?.number;
}
