import type { NounForm, NounNumber } from "../../text/grammar.ts";
import { GRAMMARS } from "../../text/grammars.ts";
import type { Language } from "../../text/languages.ts";
import { plain } from "../../text/spelling.ts";
import type { Tag } from "../../text/tags.ts";
import type { DrawnRule, Swap } from "../error-rule.ts";

const FALSE_SINGULAR = 1;
const FALSE_PLURAL = 2;

/** The noisy word's number, if it is the clean noun in the other number. A mass noun's false plural ("advices") counts. */
function numberAfter({ clean, noisy, language }: Swap): NounNumber | null {
  const { otherNumber, functionWords } = GRAMMARS[language];
  const forward = otherNumber(clean);
  if (forward?.text === plain(noisy)) return forward.number;
  const backward = otherNumber(noisy);
  if (backward?.text !== plain(clean) || functionWords.has(backward.text)) return null;
  return backward.number === "singular" ? "plural" : "singular";
}

function otherForm(word: string, tag: Tag, language: Language): NounForm | null {
  return tag === "NOUN" ? GRAMMARS[language].otherNumber(word) : null;
}

export const nounNumber: DrawnRule = {
  classes: 3,
  label: (swap) => (numberAfter(swap) === "plural" ? FALSE_PLURAL : FALSE_SINGULAR),
  kindOf(word, tag, language) {
    const other = otherForm(word, tag, language);
    return other && (other.number === "plural" ? "<singular>" : "<plural>");
  },
  nameOf: (swap) => (numberAfter(swap) === "plural" ? "singular → plural" : "plural → singular"),
  controls: (sentence, word) => GRAMMARS[sentence.language].nounControls(sentence, word),
  replacements({ words, tags, language }, word) {
    const form = otherForm(words[word].text, tags[word], language);
    return form ? [{ text: form.text, weight: 1 }] : [];
  },
  hint: () => "No common noun with both a singular and a plural in this sentence.",
  covers: (swap) => (swap.tag ?? "NOUN") === "NOUN" && numberAfter(swap) !== null,
};
