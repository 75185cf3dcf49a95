import { GRAMMARS } from "../../../text/grammars.ts";
import { plain } from "../../../text/spelling.ts";
import type { DrawnRule, Swap } from "../../error-rule.ts";
import { swapsAt, weightedSwaps } from "./swaps.ts";

/** One form of a verb for another. */
export function verbRule(errors: "agreement" | "verbForm"): DrawnRule<Swap> {
  return {
    kind: "replaced",
    kindOf(sentence, word) {
      const form = GRAMMARS[sentence.language][errors].formAt(sentence, word);
      return form && `<${form}>`;
    },
    nameOf(sentence, { word, text }) {
      const noisy = { ...sentence, words: sentence.words.with(word, { ...sentence.words[word], text }) };
      const formIn = (one: typeof sentence): string => GRAMMARS[one.language][errors].formAt(one, word) ?? "other";
      return `${formIn(sentence)} → ${formIn(noisy)}`;
    },
    controls: (sentence, { word }) => swapsAt(word, GRAMMARS[sentence.language][errors].controls(sentence, word)),
    edits: (sentence, word) => weightedSwaps(word, GRAMMARS[sentence.language][errors].wrongForms(sentence, word)),
    hint: (language) => `No ${GRAMMARS[language][errors].lacking} in this sentence.`,
    covers: (sentence, { word, text }) => GRAMMARS[sentence.language][errors].covers(sentence, word, plain(text)),
    isSure: (sentence, { word, text }) => GRAMMARS[sentence.language][errors].isSure(sentence, word, plain(text)),
  };
}
