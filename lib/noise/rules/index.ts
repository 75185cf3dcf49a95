import type { DrawnRule, ProbeRule, SearchedRule } from "../error-rule.ts";
import { ERROR_TYPES, type ErrorType, isOurs, type SearchedType } from "../error-types.ts";
import { agreement } from "./agreement.ts";
import { article } from "./article.ts";
import { extraWord } from "./extra-word.ts";
import { missingWord } from "./missing-word.ts";
import { morpheusRule } from "./morpheus.ts";
import { nounNumber } from "./noun-number.ts";
import { preposition } from "./preposition.ts";
import { typo } from "./typo.ts";
import { verbForm } from "./verb-form.ts";
import { wordOrder } from "./word-order.ts";

export const RULES: Record<ErrorType, DrawnRule> & Record<SearchedType, SearchedRule> = {
  article,
  nounnum: nounNumber,
  prep: preposition,
  agreement,
  verbform: verbForm,
  typo,
  order: wordOrder,
  missing: missingWord,
  extra: extraWord,
  morpheus: morpheusRule,
};

/** Those that put one word for another, and so can be repaired. */
export const REPLACING_TYPES = ERROR_TYPES.filter((type) => RULES[type].kind === "replaced");

/** Of a corpus's own type we know nothing, so its probes learn which parts of speech it touches. */
const OWN_TYPE: ProbeRule = { kindOf: ({ tags }, word) => `<${tags[word]}>` };

export function probeRuleOf(type: string): ProbeRule {
  return isOurs(type) ? RULES[type] : OWN_TYPE;
}
