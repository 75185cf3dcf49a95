import type { Sentence } from "../sentence.ts";
import { wordSet } from "../spelling.ts";
import { agreement } from "./agreement.ts";
import { hasTag, wordAt } from "./context.ts";
import { EITHER_NUMBER, isAdverbialNoun } from "./countability.ts";
import { firstModifier, isDeterminer, isHead } from "./noun-phrase.ts";
import { otherNumber } from "./number.ts";
import { needsDeterminer } from "./omissions.ts";
import { subjectOf } from "./subject.ts";

const ONLY_SINGULAR = wordSet("a an another each every this");
const ONLY_PLURAL = wordSet(`
  both few fewer many multiple numerous several these those various two three four five six seven eight nine ten eleven
  twelve fifteen twenty thirty forty fifty hundred thousand`);
/** They may stay singular after a number: "six foot tall". */
const MEASURES = wordSet("foot pound stone euro cent dozen hundred thousand million billion degree mile");

/** Of this noun in its other number. */
export function isSureNumber(sentence: Sentence, word: number): boolean {
  const other = hasTag(sentence, word, "NOUN") ? otherNumber(sentence.words[word].text) : null;
  if (!other || !isHead(sentence, word) || other.text === "peoples") return false;
  const first = firstModifier(sentence, word);
  // In "one day people came", the determiner is another noun's.
  const hasOwnDeterminer = !sentence.words.some(
    (_, index) => index >= first && index < word && isAdverbialNoun(wordAt(sentence, index)),
  );
  const clashes =
    other.number === "plural"
      ? refusesPlural(sentence, first, word)
      : refusesSingular(sentence, first, word, other.text);
  return (hasOwnDeterminer && clashes) || verbDisagrees(sentence, word, other.text);
}

function refusesPlural(sentence: Sentence, first: number, head: number): boolean {
  const modifiers = sentence.words.slice(first, head).map((_, index) => first + index);
  if (wordAt(sentence, first) === "one" && first === head - 1)
    return !/^(number|no|day)$/.test(wordAt(sentence, first - 1));
  if (
    modifiers.some((index) => hasTag(sentence, index, "NUM") || /^(few|little|couple)$/.test(wordAt(sentence, index)))
  )
    return false;
  const determiner = wordAt(sentence, first - 1);
  // After a verb, "that" could begin a clause.
  const isDemonstrative = determiner === "that" && (first === 1 || hasTag(sentence, first - 2, "ADP"));
  return hasTag(sentence, first - 1, "DET") && (ONLY_SINGULAR.has(determiner) || isDemonstrative);
}

function refusesSingular(sentence: Sentence, first: number, head: number, singular: string): boolean {
  if (MEASURES.has(singular) || EITHER_NUMBER.has(singular)) return false;
  const counts = (index: number): boolean => {
    const text = wordAt(sentence, index);
    // Not a year, a price, or part of a name or a longer number.
    const isCount =
      /^\d{1,3}$/.test(text) &&
      Number(text) > 1 &&
      !hasTag(sentence, index - 1, "SYM", "PROPN", "NOUN", "PUNCT", "DET");
    return isCount || (ONLY_PLURAL.has(text) && (text !== "both" || wordAt(sentence, head + 1) !== "and"));
  };
  const start = isDeterminer(sentence, first - 1) ? first - 1 : first;
  // In "the two party system" the number counts a noun that is not the head.
  const hasNounBetween = hasTag(sentence, head - 1, "NOUN") && start < first && !counts(start);
  if (!hasNounBetween && sentence.words.some((_, index) => index >= start && index < head && counts(index)))
    return true;
  const isPartitive =
    wordAt(sentence, start - 1) === "of" &&
    /^(one|each|dozens|hundreds|thousands|couple)$/.test(wordAt(sentence, start - 2));
  if (isPartitive) return true;
  return start === first && needsDeterminer(sentence, { before: first - 1, first, head }, singular);
}

function verbDisagrees(sentence: Sentence, noun: number, noisy: string): boolean {
  if (EITHER_NUMBER.has(noisy) || isAdverbialNoun(noisy)) return false;
  return sentence.words.some(
    (_, verb) =>
      verb > noun &&
      hasTag(sentence, verb, "VERB", "AUX") &&
      subjectOf(sentence, verb)?.head === noun &&
      // If the verb cannot change its number alone, neither can the noun.
      agreement.wrongForms(sentence, verb).some(({ text }) => agreement.isSure(sentence, verb, text)),
  );
}
