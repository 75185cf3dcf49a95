import type { Additions, Replacement } from "../grammar.ts";
import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { beforeAdverbs, canBe, hasTag, isPause, lemmaAt, wordAt } from "./context.ts";
import { isTimeNoun } from "./countability.ts";
import { isInSetPhrase } from "./government.ts";
import { BARE_PLACES, isPerson } from "./names.ts";
import { headFrom, isDeterminer, numberAt, opensBarePhrase, opensObject } from "./noun-phrase.ts";
import { clashesInSound, refusesIndefinite } from "./sure-articles.ts";
import { ARTICLES, MODALS, POSSESSIVES, PREPOSITIONS } from "./words.ts";

/** A kind of place where learners put a word too many. The weights are a guess, and come from no count. */
interface Gap {
  words: Record<string, number>;
  isSure(noisy: string): boolean;
  controls: readonly string[];
}

type GapFinder = (sentence: Sentence, word: number) => Gap | null;

const FOCUS_WORDS = ["only", "even", "just"];

/** By the preposition that learners add, the verbs that never take it before their object. */
const NEVER_TAKEN = Object.entries({
  about: "consider describe discuss mention",
  to: "affect approach contact enter influence obey phone resemble tell thank visit",
  with: "contact divorce marry",
  of: "comprise enjoy lack need regret",
  for: "await request",
  on: "affect attack emphasise emphasize influence",
}).map(([preposition, verbs]) => ({ preposition, verbs: wordSet(verbs) }));

/** They cannot do without an object, so no preposition can come first. */
const TRANSITIVES = wordSet(`
  avoid build buy cause contain create describe destroy discuss enjoy find include involve like love
  mention need own produce put raise receive reject release remove spend use want wear`);

const followsHead = (sentence: Sentence, word: number): boolean => hasTag(sentence, word - 1, "VERB", "ADP");

/** "The my friend." */
const beforePossessive: GapFinder = (sentence, word) => {
  if (!POSSESSIVES.has(wordAt(sentence, word)) || !followsHead(sentence, word) || headFrom(sentence, word + 1) === null)
    return null;
  return { words: { the: 2, a: 0 }, isSure: (noisy) => ARTICLES.has(noisy), controls: FOCUS_WORDS };
};

/** "The London." It is right in "the London that I knew". */
const beforeName: GapFinder = (sentence, word) => {
  const head = hasTag(sentence, word, "PROPN") && followsHead(sentence, word) ? headFrom(sentence, word) : null;
  if (head === null || !hasTag(sentence, head, "PROPN")) return null;
  const isBare =
    (head === word && BARE_PLACES.has(wordAt(sentence, word))) ||
    (isPerson(sentence, word, head) &&
      !/^(president|king|queen|prince|judge|senator|minister)$/.test(wordAt(sentence, word)));
  const isDescribed = /^(of|that|who|which|i|we|you|he|she|they)$/.test(wordAt(sentence, head + 1));
  return { words: { the: 2 }, isSure: (noisy) => noisy === "the" && isBare && !isDescribed, controls: FOCUS_WORDS };
};

/** "Likes the music", "an advice", "a good friends". */
const beforeBareNoun: GapFinder = (sentence, word) => {
  if (!followsHead(sentence, word) || !opensBarePhrase(sentence, word) || !hasTag(sentence, word, "NOUN", "ADJ"))
    return null;
  const head = headFrom(sentence, word);
  const isQuantifier =
    /^(last|next|many|much|more|most|few|fewer|less|least|several|such|other|enough|home|today|tomorrow|yesterday)$/.test(
      wordAt(sentence, word),
    );
  if (head === null || isQuantifier || !hasTag(sentence, head, "NOUN")) return null;
  const isPlural = numberAt(sentence, head) === "plural";
  const refuses = refusesIndefinite(sentence, word);
  // No control fits in "a written reply" or "in fact".
  const isInsidePhrase = isDeterminer(sentence, word - 2) || isInSetPhrase(sentence, word - 1);
  return {
    words: { the: 3, [clashesInSound(sentence, "a", word) ? "an" : "a"]: 1 },
    isSure: (noisy) => (noisy === "a" || noisy === "an") && (refuses || clashesInSound(sentence, noisy, word)),
    controls: isInsidePhrase ? [] : isPlural ? ["other", "such"] : ["such"],
  };
};

/** "Discuss about the plan." */
const beforeObject: GapFinder = (sentence, word) => {
  const isObject =
    opensObject(sentence, word) || (hasTag(sentence, word, "PROPN") && !isTimeNoun(wordAt(sentence, word)));
  if (!hasTag(sentence, word - 1, "VERB") || !isObject) return null;
  const verb = lemmaAt(sentence, word - 1);
  const never = NEVER_TAKEN.filter(({ verbs }) => verbs.has(verb)).map(({ preposition }) => preposition);
  // A participle may have no object ("the tools used for the job"), and a gerund can be a noun ("the using of").
  const text = wordAt(sentence, word - 1);
  const subject = beforeAdverbs(sentence, word - 1);
  const isActive =
    !canBe(sentence, text, "k") ||
    /^(i|you|he|she|we|they|has|have|had|to|will|would|can)$/.test(wordAt(sentence, subject));
  const refuses = (noisy: string): boolean =>
    never.includes(noisy) || (TRANSITIVES.has(verb) && /^(of|to|at)$/.test(noisy));
  return {
    words:
      never.length > 0
        ? Object.fromEntries(never.map((preposition) => [preposition, 4]))
        : { to: 1, of: 1, for: 0, with: 0 },
    isSure: (noisy) => isActive && refuses(noisy) && !(noisy === "of" && text.endsWith("ing")),
    controls: wordAt(sentence, word) === "it" ? [] : FOCUS_WORDS,
  };
};

/** "Go to home." */
const beforePlace: GapFinder = (sentence, word) => {
  const isPlace = /^(home|here|there|abroad|upstairs|downstairs|somewhere)$/.test(wordAt(sentence, word));
  if (!isPlace || !/^(go|come|get|drive|walk|return|move|travel|fly|run)$/.test(lemmaAt(sentence, word - 1)))
    return null;
  const isSure = (noisy: string): boolean =>
    noisy === "to" && /^(home|abroad|upstairs|downstairs)$/.test(wordAt(sentence, word));
  return { words: { to: 4 }, isSure, controls: ["straight", "back"] };
};

/** "In last year", "on yesterday". */
const beforeTime: GapFinder = (sentence, word) => {
  const text = wordAt(sentence, word);
  const isPhrase = /^(last|next|every)$/.test(text) && isTimeNoun(wordAt(sentence, word + 1));
  if (!isPhrase && !/^(today|tomorrow|yesterday)$/.test(text)) return null;
  if (isDeterminer(sentence, word - 1) || !hasTag(sentence, word - 1, "NOUN", "PROPN", "VERB", "ADV", "PRON"))
    return null;
  // "In" and "on" may be particles: "came in yesterday".
  const isSure = (noisy: string): boolean => noisy === "at" && !hasTag(sentence, word - 1, "VERB");
  return { words: { in: 2, on: 1, at: 1 }, isSure, controls: text === "every" ? ["almost", "nearly"] : FOCUS_WORDS };
};

/** "Can to swim." */
const afterModal: GapFinder = (sentence, word) => {
  const isModal = MODALS.has(wordAt(sentence, word - 1)) && hasTag(sentence, word - 1, "AUX");
  if (!isModal || !hasTag(sentence, word, "VERB", "AUX")) return null;
  return { words: { to: 2 }, isSure: (noisy) => noisy === "to", controls: ["even", "always", "really"] };
};

/** "Despite of the rain." */
const afterDespite: GapFinder = (sentence, word) =>
  wordAt(sentence, word - 1) === "despite" && !isPause(sentence, word)
    ? { words: { of: 4 }, isSure: (noisy) => PREPOSITIONS.has(noisy), controls: ["even"] }
    : null;

const FINDERS = [
  beforePlace,
  beforeTime,
  afterModal,
  afterDespite,
  beforePossessive,
  beforeName,
  beforeObject,
  beforeBareNoun,
];

function gapsBefore(sentence: Sentence, word: number): Gap[] {
  return FINDERS.flatMap((find) => find(sentence, word) ?? []);
}

/** No article can stand before these, wherever they are. */
function refusesArticle(sentence: Sentence, word: number): boolean {
  return (
    /^(a|an|the|my|your|his|its|our|their|this|these|those|we|they|them|him)$/.test(wordAt(sentence, word)) &&
    hasTag(sentence, word, "DET", "PRON")
  );
}

export const additions: Additions = {
  wordsBefore(sentence, word): Replacement[] {
    const weights = new Map(
      gapsBefore(sentence, word)
        .toReversed()
        .flatMap(({ words }) => Object.entries(words)),
    );
    return Array.from(weights, ([text, weight]) => ({ text, weight }));
  },
  isSure: (sentence, word, noisy) =>
    (ARTICLES.has(noisy) && refusesArticle(sentence, word)) ||
    gapsBefore(sentence, word).some((gap) => gap.isSure(noisy)),
  controls: (sentence, word) => gapsBefore(sentence, word)[0]?.controls ?? [],
};
