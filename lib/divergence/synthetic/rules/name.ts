import { type Random, shuffled } from "../../../base/random.ts";
import type { Sentence } from "../../../text/sentence.ts";
import { plain } from "../../../text/spelling.ts";
import { textsOf } from "../../../text/words.ts";
import { type Edits, standsAlone } from "../edit.ts";
import type { PhraseBank } from "./phrase.ts";

/** A word of a name becomes one of another name, which the sentence does not hold. */
export function* nameEdits(sentence: Sentence, bank: PhraseBank, random: Random): Edits {
  const present = new Set(textsOf(sentence.words).map(plain));
  for (const start of shuffled([...sentence.words.keys()], random)) {
    const span = { start, end: start + 1 };
    if (sentence.tags[start] !== "PROPN" || !standsAlone(sentence, span)) continue;
    const words = [...bank.find(sentence, span, random)].find(([name]) => !present.has(plain(name)));
    if (words) yield { ...span, words };
  }
}
