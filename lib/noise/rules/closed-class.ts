import type { ClosedClass } from "../../text/grammar.ts";
import { plain } from "../../text/spelling.ts";
import type { ErrorRule } from "../error-rule.ts";

/** One article for another, or one preposition for another. Both are found by spelling, whatever their tag. */
export function closedClassRule(members: ReadonlySet<string>, usage: ClosedClass): ErrorRule {
  return {
    hint: `No ${usage.lacking} in this sentence.`,
    replacements: (word) => usage.confusedWith(plain(word)),
    covers: (clean, noisy) => members.has(plain(clean)) && members.has(plain(noisy)),
    isSurelyWrong: (clean, noisy, next) => usage.isSurelyWrong?.(plain(clean), plain(noisy), next) ?? false,
    controls: usage.controls,
  };
}
