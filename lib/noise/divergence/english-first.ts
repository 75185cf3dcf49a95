import type { ParallelCorpus } from "../../corpus/pairs.ts";
import { UserError } from "../../errors.ts";
import { ARTICLES, PREPOSITIONS } from "../../text/english/words.ts";
import { splitWords } from "../../text/words.ts";

const SAMPLE_PAIRS = 200;
/** Other languages share a few of the words, such as "a" and "on", so the lead must be clear. */
const LEAD = 3;

const englishWords = (text: string): number =>
  splitWords(text.toLowerCase()).filter((word) => ARTICLES.has(word.text) || PREPOSITIONS.has(word.text)).length;

/** With its sides swapped, a corpus would be corrupted into nonsense with no sign of it. */
export async function checkEnglishFirst(corpus: ParallelCorpus): Promise<void> {
  let [read, inSources, inTargets] = [0, 0, 0];
  for await (const { source, target } of corpus.pairs()) {
    inSources += englishWords(source);
    inTargets += englishWords(target);
    if (++read === SAMPLE_PAIRS) break;
  }
  if (inTargets > LEAD * (inSources + 1)) {
    throw new UserError(`In ${corpus.name}, the second side is the English one. Give the English side first.`);
  }
}
