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
const BOUND_ADVERBS = wordSet("beaucoup bien mal mieux trop très vite");

/** These can also stand after a participle, or at the end of a short clause. */
const MOBILE_ADVERBS = wordSet("aujourd'hui aussi ensuite hier ici longtemps maintenant parfois souvent");
const OTHER_ADVERBS = wordSet("alors déjà donc encore enfin toujours");

const COLOUR = /^(blanc|blanche|bleu|brun|gris|jaune|marron|noir|orange|rose|rouge|vert|violet|violette)e?s?$/;

/** Adjectives of a country or a field, which even poetry leaves after the noun. */
const CLASSIFYING = new RegExp(
  `^(${[
    "(franç|angl|écoss|irland|japon|polon|portug|néerland)ais|(chin|gall|suéd|dan)ois|allemand|espagnol|russe|suisse|belge",
    "(améric|afric|mexic|maroc|républic|urb)ain|(ital|canad|ind|iran|syr|austral|brésil|indonés|paris)ien(ne)?",
    "(europ|cor)éen(ne)?|britannique|asiatique|arabe|publi(c|que)|civil|sporti(f|ve)|judiciaire|militaire|scolaire",
    "(nucl[ée]|parlement|sanit|budgét|universit|aliment|sol|banc)aire|financi(er|ère)|présidentiel(le)?|sexuel(le)?",
    "(polit|économ|électr|électron|chim|scientif|numér|climat|jurid|informat|diplomat|atom|démocrat)ique",
    "(nation|internation|soci|mondi|loc|région|fédér|médic|commerci|élector|municip|fisc|pén|post|music)(al|aux)",
  ].join("|")})e?s?$`,
);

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
  if (!followsNoun || !hasTag(sentence, word, "ADJ") || !(COLOUR.test(text) || CLASSIFYING.test(text))) return null;
  // Poets write "les vertes prairies", and in "un ami français" either word can be the noun.
  const mayBeAdjective = /(ien|ain|iste|ant|ique|aire|eur|ami|élu|étranger|responsable|officiel)(ne|e)?s?$/;
  return { place: word - 1, isSure: !COLOUR.test(text) && !mayBeAdjective.test(wordAt(sentence, word - 1)) };
};

/** "Il ferme porte la." */
const determinerAfterNoun: Rule = (sentence, word) => {
  const text = wordAt(sentence, word);
  const isDeterminer = hasTag(sentence, word, "DET") && numberOfDeterminer(text) !== null && !/^(du|des)$/.test(text);
  const noun = isDeterminer ? nounFrom(sentence, word + 1) : null;
  if (noun === null || noun > word + 2) return null;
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

/** Only adverbs have a choice of places. */
function rightPlaces(sentence: Sentence, word: number): number[] {
  const text = wordAt(sentence, word);
  const isMobile = isAdverb(sentence, word) && !BOUND_ADVERBS.has(text) && !OTHER_ADVERBS.has(text);
  // Before an adjective or another adverb, it may belong to that: "aussi grand".
  if (!isMobile || !finiteVerbAt(sentence, word - 1) || hasTag(sentence, word + 1, "ADJ", "ADV")) return [];
  const places =
    governedVerbAt(sentence, word + 1)?.form === "participle" && wordAt(sentence, word + 1) !== "été" ? [word + 1] : [];
  const end = skip(sentence, word + 1, 1, (index) =>
    hasTag(sentence, index, "VERB", "DET", "NOUN", "ADJ", "ADP", "PROPN"),
  );
  if (MOBILE_ADVERBS.has(text) && isBreak(sentence, end) && end > word + 1 && end <= word + 6) places.push(end - 1);
  return [...new Set(places)];
}

export const order: WordOrder = { wrongPlaces, isSure, rightPlaces };
