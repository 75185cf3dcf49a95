import type { DrawnRule, SearchedRule } from "../error-rule.ts";
import type { ErrorType, SearchedType } from "../error-types.ts";
import { article, preposition } from "./closed-class.ts";
import { morpheusRule } from "./morpheus.ts";
import { nounNumber } from "./noun-number.ts";

export const RULES: Record<ErrorType, DrawnRule> & Record<SearchedType, SearchedRule> = {
  article,
  nounnum: nounNumber,
  prep: preposition,
  morpheus: morpheusRule,
};
