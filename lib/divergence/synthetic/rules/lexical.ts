import { pick, type Random, shuffled } from "../../../base/random.ts";
import type { Sentence } from "../../../text/sentence.ts";
import { plain } from "../../../text/spelling.ts";
import { inCaseOf } from "../../../text/words.ts";
import { type Edits, standsAlone } from "../edit.ts";
import type { WordNet } from "../wordnet/wordnet.ts";

/** A noun or verb becomes a hypernym or a hyponym. The two kinds are equally likely where it has both. */
export function* lexicalEdits(sentence: Sentence, wordnet: WordNet, random: Random): Edits {
  for (const start of shuffled([...sentence.words.keys()], random)) {
    const { text } = sentence.words[start];
    const kinds = wordnet
      .relatives(text, sentence.tags[start])
      .map((words) => words.filter((word) => word !== plain(text)))
      .filter((words) => words.length > 0);
    const span = { start, end: start + 1 };
    if (kinds.length > 0 && standsAlone(sentence, span)) {
      yield { ...span, words: [inCaseOf(text, pick(pick(kinds, random), random))] };
    }
  }
}
