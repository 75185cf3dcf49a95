import type { NounForm, NounNumber } from "../../text/grammar.ts";
import { GRAMMARS } from "../../text/grammars.ts";
import type { Language } from "../../text/languages.ts";
import type { Sentence } from "../../text/sentence.ts";
import { plain } from "../../text/spelling.ts";
import type { DrawnRule, Swap } from "../error-rule.ts";
import { swapsAt, weightedSwaps } from "./shared/swaps.ts";

const FALSE_SINGULAR = 1;
const FALSE_PLURAL = 2;

/** The noisy word's number, if it is the clean noun in the other number. A mass noun's false plural ("advices") counts. */
function numberAfter(clean: string, noisy: string, language: Language): NounNumber | null {
  const { otherNumber, functionWords } = GRAMMARS[language];
  const forward = otherNumber(clean);
  if (forward?.text === plain(noisy)) return forward.number;
  const backward = otherNumber(noisy);
  if (backward?.text !== plain(clean) || functionWords.has(backward.text)) return null;
  return backward.number === "singular" ? "plural" : "singular";
}

function numberOf({ words, language }: Sentence, { word, text }: Swap): NounNumber | null {
  return numberAfter(words[word].text, text, language);
}

function otherForm({ words, tags, language }: Sentence, word: number): NounForm | null {
  return tags[word] === "NOUN" ? GRAMMARS[language].otherNumber(words[word].text) : null;
}

export const nounNumber: DrawnRule<Swap> = {
  kind: "replaced",
  classes: 3,
  label: (clean, noisy, language) => (numberAfter(clean, noisy, language) === "plural" ? FALSE_PLURAL : FALSE_SINGULAR),
  kindOf(sentence, word) {
    const other = otherForm(sentence, word);
    return other && (other.number === "plural" ? "<singular>" : "<plural>");
  },
  nameOf: (sentence, swap) => (numberOf(sentence, swap) === "plural" ? "singular → plural" : "plural → singular"),
  controls: (sentence, { word }) => swapsAt(word, GRAMMARS[sentence.language].nounControls(sentence, word)),
  edits(sentence, word) {
    const form = otherForm(sentence, word);
    return weightedSwaps(word, form ? [{ text: form.text, weight: 1 }] : []);
  },
  hint: () => "No common noun with both a singular and a plural in this sentence.",
  covers: (sentence, swap) => sentence.tags[swap.word] === "NOUN" && numberOf(sentence, swap) !== null,
  isSure: (sentence, { word }) => GRAMMARS[sentence.language].isSureNumber(sentence, word),
};
