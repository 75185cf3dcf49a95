import type { WordOrder } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { isElided, wordSet } from "../spelling.ts";
import { breaksElision, hasTag, isBreak, keepsElision, skip, wordAt } from "./context.ts";
import { nounFrom, numberOfDeterminer } from "./noun-phrase.ts";
import { beforeClitics, BOUND_SUBJECTS, finiteVerbAt, governedVerbAt, verbAt } from "./verb-phrase.ts";

interface Move {
  place: number;
  isSure: boolean;
}

type Rule = (sentence: Sentence, word: number) => Move | null;

/** No style puts these between a subject and its verb. */
const BOUND_ADVERBS = wordSet("beaucoup bien mal mieux trop vite");

/** These can also stand after a participle, or at the end of a short clause. */
const MOBILE_ADVERBS = wordSet("aujourd'hui aussi ensuite hier ici longtemps maintenant parfois souvent");
const OTHER_ADVERBS = wordSet("alors déjà donc encore enfin toujours");

/** They can open a sentence, with no inversion after them. */
const OPENING_ADVERBS = wordSet(`
  actuellement alors aujourd'hui déjà donc enfin ensuite finalement généralement hier ici lentement maintenant parfois
  récemment souvent`);

const COLOUR = /^(blanc|blanche|bleu|brun|gris|jaune|marron|noir|orange|rose|rouge|vert|violet|violette)e?s?$/;

/** Adjectives of a country or a field, which even poetry leaves after the noun. */
const CLASSIFYING =
  /(.{3}(al|aux|aire|ique|iste|[iu]el(le)?|[ié]en(ne)?|ais|ois|cain|atif|ative)|^(allemand|arabe|belge|civil|espagnol|financi(er|ère)|grec(que)?|humain|public|russe|sporti(f|ve)|suisse|urbain))e?s?$/;

/** They end like those, but pass judgement, and so may come first. */
const JUDGING =
  /^(actuel|amic|ancien|authentique|brut|capit|classique|coloss|continuel|cruc|cruel|dramatique|dynamique|emblématique|énergique|essentiel|éventuel|extraordinaire|fantastique|fondament|génér|géni|habituel|héroïque|histori|identique|inhabituel|légendaire|magnifique|mauvais|monument|mythique|nécessaire|négati|ordinaire|origin|perpétuel|phénomén|populaire|potentiel|princip|radic|relati|spectaculaire|substantiel|sympathique|tragique|typique)/;

function isAdverb(sentence: Sentence, word: number): boolean {
  const text = wordAt(sentence, word);
  const isKnown = [BOUND_ADVERBS, MOBILE_ADVERBS, OTHER_ADVERBS].some((adverbs) => adverbs.has(text));
  return hasTag(sentence, word, "ADV") && (isKnown || /.{4}ment$/.test(text));
}

/** "Je souvent mange." */
const adverbBeforeVerb: Rule = (sentence, word) => {
  const finite = isAdverb(sentence, word) ? finiteVerbAt(sentence, word - 1) : null;
  if (!finite) return null;
  const subject = finite.pronoun ?? beforeClitics(sentence, word - 1);
  const isBound = BOUND_SUBJECTS.has(wordAt(sentence, subject)) || BOUND_ADVERBS.has(wordAt(sentence, word));
  return { place: subject + 1, isSure: isBound };
};

/** "Il ne pas mange", or where "n'" leaves no room, "il n'a mangé pas". */
const strayNegation: Rule = (sentence, word) => {
  if (!/^(pas|jamais)$/.test(wordAt(sentence, word)) || !finiteVerbAt(sentence, word - 1)) return null;
  for (let ne = beforeClitics(sentence, word - 1) + 1; ne < word; ne++) {
    if (wordAt(sentence, ne) === "ne") return { place: ne + 1, isSure: true };
  }
  if (governedVerbAt(sentence, word + 1)?.form !== "participle") return null;
  // "Il n'a mangé pas moins de trois pommes."
  const mayGoOn = /^(un|une|moins|plus|seulement|mal|loin)$/.test(wordAt(sentence, word + 2));
  return { place: word + 1, isSure: wordAt(sentence, word) === "pas" && !mayGoOn };
};

/** "Je vois le." */
const cliticAfterVerb: Rule = (sentence, word) => {
  const text = wordAt(sentence, word);
  if (!/^(me|te|se|le|la|les|lui|y)$/.test(text) || !verbAt(sentence, word + 1)) return null;
  if (!finiteVerbAt(sentence, word + 1) && !governedVerbAt(sentence, word + 1)) return null;
  // It may become an article, or the next verb's pronoun: "le fait venir", "fait le venir".
  const mayAttach = text.startsWith("l") && hasTag(sentence, word + 2, "NOUN", "ADJ", "PROPN", "NUM", "ADV");
  const next = governedVerbAt(sentence, word + 2);
  return { place: word + 1, isSure: text !== "lui" && !mayAttach && next?.form !== "infinitive" };
};

/** "Une rouge voiture." */
const adjectiveBeforeNoun: Rule = (sentence, word) => {
  const text = wordAt(sentence, word);
  const followsNoun = hasTag(sentence, word - 1, "NOUN") && hasTag(sentence, word - 2, "DET", "ADP");
  const staysAfter = COLOUR.test(text) || (CLASSIFYING.test(text) && !JUDGING.test(text));
  if (!followsNoun || !hasTag(sentence, word, "ADJ") || !staysAfter) return null;
  // Poets write "les vertes prairies", and in "un ami français" either word can be the noun.
  const mayBeAdjective = /(ien|ain|iste|ant|ique|aire|eur|ami|candidat|élu|étranger|responsable|officiel)(ne|e)?s?$/;
  return { place: word - 1, isSure: !COLOUR.test(text) && !mayBeAdjective.test(wordAt(sentence, word - 1)) };
};

/** "Il ferme porte la." */
const determinerAfterNoun: Rule = (sentence, word) => {
  const text = wordAt(sentence, word);
  const isDeterminer = hasTag(sentence, word, "DET") && numberOfDeterminer(text) !== null && !/^(du|des)$/.test(text);
  const noun = isDeterminer ? nounFrom(sentence, word + 1) : null;
  if (noun === null || noun > word + 2 || hasTag(sentence, word + 1, "NUM")) return null;
  // It may find another noun or a verb to go with: "de source la plus sûre".
  return { place: noun, isSure: !hasTag(sentence, noun + 1, "NOUN", "PROPN", "NUM", "ADV") };
};

const USUAL_RULES = [adverbBeforeVerb, strayNegation, cliticAfterVerb, adjectiveBeforeNoun];

/** Whether the words before the gap and before the new place keep their form, so that the order is the only error. */
function keepsElisions(sentence: Sentence, word: number, place: number): boolean {
  const left = place < word ? place - 1 : place;
  const at = (index: number): string => wordAt(sentence, index);
  const canPrecede = (first: string, second: string): boolean =>
    isElided(first) ? keepsElision(first, second) : !breaksElision(first, second);
  return !isElided(at(word)) && canPrecede(at(word - 1), at(word + 1)) && canPrecede(at(left), at(word));
}

function movesBy(rules: readonly Rule[], sentence: Sentence, word: number): Move[] {
  // A capital would stay on the word, and give the error away.
  if (word > 0 && /^\p{Lu}/u.test(sentence.words[word].text)) return [];
  return rules
    .flatMap((rule) => rule(sentence, word) ?? [])
    .filter(({ place }) => keepsElisions(sentence, word, place));
}

function wrongPlaces(sentence: Sentence, word: number): number[] {
  const usual = movesBy(USUAL_RULES, sentence, word);
  if (usual.length > 0) return usual.map(({ place }) => place);
  const [move] = movesBy([determinerAfterNoun], sentence, word);
  if (!move) return [];
  // Learners seldom misplace a determiner, but there are so many that they would be most of the draws.
  const others = (rules: readonly Rule[]): Move[] =>
    sentence.words.flatMap((_, other) => (other > 0 ? movesBy(rules, sentence, other) : []));
  const hasBetter =
    word === 0
      ? others([...USUAL_RULES, determinerAfterNoun]).length > 0
      : others(USUAL_RULES).some(({ isSure }) => isSure);
  return hasBetter ? [] : [move.place];
}

function isSure(sentence: Sentence, word: number, place: number): boolean {
  return [...USUAL_RULES, determinerAfterNoun].some((rule) => {
    const move = rule(sentence, word);
    return move?.place === place && move.isSure;
  });
}

/** Whether only its subject comes before this verb, and nothing negates it. */
function opensSentence(sentence: Sentence, verb: number): boolean {
  const isOfSubject = (word: number): boolean => hasTag(sentence, word, "DET", "NOUN", "ADJ", "PROPN", "PRON");
  return skip(sentence, verb - 1, -1, isOfSubject) < 0;
}

/** Only adverbs have a choice of places: after the participle, at the clause's end, or at the sentence's start. */
function rightPlaces(sentence: Sentence, word: number): number[] {
  const text = wordAt(sentence, word);
  if (!isAdverb(sentence, word) || BOUND_ADVERBS.has(text) || !finiteVerbAt(sentence, word - 1)) return [];
  // Before an adjective or another adverb, it may belong to that: "aussi grand".
  if (hasTag(sentence, word + 1, "ADJ", "ADV") || text === "tellement") return [];
  const places = new Set<number>();
  const isParticiple =
    governedVerbAt(sentence, word + 1)?.form === "participle" && wordAt(sentence, word + 1) !== "été";
  if (isParticiple && text !== "toujours") places.add(word + 1);
  const end = skip(sentence, word + 1, 1, (index) =>
    hasTag(sentence, index, "VERB", "DET", "NOUN", "ADJ", "ADP", "PROPN"),
  );
  if (MOBILE_ADVERBS.has(text) && isBreak(sentence, end) && end > word + 1 && end <= word + 6) places.add(end - 1);
  if (OPENING_ADVERBS.has(text) && opensSentence(sentence, word - 1)) places.add(0);
  return [...places];
}

export const order: WordOrder = { wrongPlaces, isSure, rightPlaces };
