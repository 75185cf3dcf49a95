import type { Controls, Replacement } from "../text/grammar.ts";
import type { Tag } from "../text/tags.ts";

/** All that is particular to one error type in one language. */
export interface ErrorRule {
  /** Shown when a sentence has no eligible word. */
  hint: string;
  /** Empty if the word is not eligible. */
  replacements(word: string, tag: Tag): Replacement[];
  /** Whether writing `noisy` for `clean` is an error of this type. The clean word's tag is not always known. */
  covers(clean: string, noisy: string, tag?: Tag): boolean;
  /** The error's probe class. Left out, it is 1. */
  label?(clean: string, noisy: string): number;
  /** Whether the change is wrong in any context. Left out, none is. */
  isSurelyWrong?(clean: string, noisy: string, next?: string): boolean;
  controls: Controls;
}
