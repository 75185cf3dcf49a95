import type { Omissions } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { isElided, wordSet } from "../spelling.ts";
import { breaksElision, hasTag, skip, wordAt } from "./context.ts";
import { linkToInfinitive, needsA, needsDe, verbBefore } from "./government.ts";
import { isTimeNoun, NEEDING_DETERMINER, nounFrom, opensPhrase, QUANTITIES } from "./noun-phrase.ts";
import { finiteVerbAt, startsInfinitive } from "./verb-phrase.ts";
import { ARTICLES, PREPOSITIONS } from "./words.ts";

/** A bare noun may follow them: "est médecin", "fait appel", "prend place". */
const TAKING_BARE_NOUN = wordSet(`
  demander demeurer devenir donner élire être faire nommer paraître parler perdre porter prendre redevenir rendre rester
  sembler tenir`);

/** They follow avoir, and a few other verbs, with no article. */
const BARE_OBJECTS = wordSet(`
  accès affaire besoin conscience confiance coutume droit envie faim fin hâte honte idée intérêt lieu mal peine peur
  raison recours refuge rendez-vous soif sommeil tendance tort`);

const INTRANSITIVE = wordSet(`
  aller arriver assister dormir entrer marcher mourir naître obéir participer partir parler plaire réfléchir
  renoncer résister revenir téléphoner tomber venir voyager`);

function isArticle(sentence: Sentence, word: number): boolean {
  return ARTICLES.has(wordAt(sentence, word)) && hasTag(sentence, word, "DET");
}

function isEligible(sentence: Sentence, word: number): boolean {
  const before = wordAt(sentence, word - 1);
  const isPreposition = PREPOSITIONS.has(wordAt(sentence, word)) && hasTag(sentence, word, "ADP", "DET");
  // "D'chat" and "de eau" would be errors of elision too.
  const keepsForm = !isElided(before) && !breaksElision(before, wordAt(sentence, word + 1));
  return (isArticle(sentence, word) || isPreposition) && keepsForm && /^[\p{L}\p{N}]/u.test(wordAt(sentence, word + 1));
}

function needsArticle(sentence: Sentence, word: number): boolean {
  const noun = nounFrom(sentence, word + 1);
  // A number, like these adjectives, can stand for the article.
  const isDetermined = /^(divers|différent|certain|quelques|tel)/.test(wordAt(sentence, word + 1));
  if (noun === null || isDetermined || hasTag(sentence, word + 1, "NUM")) return false;
  const [before, text] = [wordAt(sentence, word - 1), wordAt(sentence, noun)];
  if (/^(tous|toutes)$/.test(before)) return !/^(sortes|directions|catégories)$/.test(text);
  if (isTimeNoun(text)) return false;
  if (NEEDING_DETERMINER.has(before)) return true;
  // Nouns that are joined by "et" can all go without: "parents et enfants".
  const end = skip(sentence, noun + 1, 1, (index) => hasTag(sentence, index, "ADJ"));
  if (hasTag(sentence, end, "CCONJ") && !hasTag(sentence, end + 1, "DET")) return false;
  // A headline, which has no finite verb, needs no article.
  if (word === 0) return sentence.words.some((_, index) => finiteVerbAt(sentence, index));
  if (/^(que|si|quand|lorsque|mais|car|dont|où)$/.test(before)) return true;
  if (before === ",") return finiteVerbAt(sentence, end) !== null && !sentence.tags.slice(0, word).includes("PROPN");
  const verb = verbBefore(sentence, word);
  return verb !== "" && !TAKING_BARE_NOUN.has(verb) && !BARE_OBJECTS.has(text);
}

function needsPreposition(sentence: Sentence, word: number): boolean {
  const [before, clean] = [wordAt(sentence, word - 1), wordAt(sentence, word)];
  const isDe = /^d[e']$/.test(clean);
  const isGoverned = isDe ? needsDe(sentence, word) : clean === "à" && needsA(sentence, word);
  if (isGoverned) return !/^(disposer|grâce)$/.test(verbBefore(sentence, word) || before);
  if (startsInfinitive(sentence, word + 1)) {
    // In "il voit les enfants jouer" an infinitive follows a noun.
    const isPerceived = sentence.words.some(
      (_, index) => index < word && /^(voir|regarder|entendre|laisser|sentir)$/.test(verbBefore(sentence, index)),
    );
    return (
      linkToInfinitive(sentence, word) !== null ||
      (hasTag(sentence, word - 1, "NOUN", "ADJ") && !isPerceived && !/^censé/.test(before))
    );
  }
  if (isDe && (QUANTITIES.has(before) || before === "pas"))
    return hasTag(sentence, word + 1, "NOUN") && !BARE_OBJECTS.has(wordAt(sentence, word + 1));
  if (hasTag(sentence, word + 1, "PROPN")) return INTRANSITIVE.has(verbBefore(sentence, word));
  const noun = opensPhrase(sentence, word + 1) ? nounFrom(sentence, word + 2) : null;
  if (noun === null || isTimeNoun(wordAt(sentence, noun))) return false;
  // Two noun phrases cannot stand side by side, unless the first is one of time, or has a preposition of its own.
  if (hasTag(sentence, word - 1, "NOUN"))
    return !isTimeNoun(before) && (isDe || clean === "à" || followsObject(sentence, word));
  return INTRANSITIVE.has(verbBefore(sentence, word));
}

function followsObject(sentence: Sentence, word: number): boolean {
  const determiner = skip(sentence, word - 1, -1, (index) => hasTag(sentence, index, "NOUN", "ADJ"));
  return hasTag(sentence, determiner, "DET") && !hasTag(sentence, determiner - 1, "ADP");
}

function isSure(sentence: Sentence, word: number): boolean {
  if (isArticle(sentence, word)) return needsArticle(sentence, word);
  return (
    PREPOSITIONS.has(wordAt(sentence, word)) && hasTag(sentence, word, "ADP", "DET") && needsPreposition(sentence, word)
  );
}

export const omissions: Omissions = { isEligible, isSure };
