import { SplitPreTokenizer } from "@huggingface/tokenizers";
import type { Pattern } from "./definition.ts";

/** The library translates Oniguruma's syntax, in which `\s` and `(?i:…)` are not JavaScript's. */
export function compile(pattern: Pattern): RegExp {
  return new SplitPreTokenizer({ type: "Split", pattern, behavior: "Isolated", invert: true }).pattern!;
}
