import { type Random, seededRandom } from "../../base/random.ts";
import type { ParallelPair } from "../../corpus/pairs.ts";
import { type Sentence, tagSentence } from "../../text/sentence.ts";
import { plain } from "../../text/spelling.ts";
import { splitWords, textsOf } from "../../text/words.ts";
import { MAX_ALIGNED_WORDS } from "./aligner/aligner.ts";
import { applyEdit, type Edits, isPunctuation } from "./edit.ts";
import type { CorruptionResources } from "./resources.ts";
import { deletionEdits } from "./rules/deletion.ts";
import { lexicalEdits } from "./rules/lexical.ts";
import { nameEdits } from "./rules/name.ts";
import { negationEdits } from "./rules/negation.ts";
import { numberEdits } from "./rules/number.ts";
import { phraseEdits } from "./rules/phrase.ts";
import type { CorruptionType } from "./types.ts";

/** English, and its translation. The English side is the one that is changed. */
export type EquivalentPair = Pick<ParallelPair, "source" | "target" | "gold">;

export interface TaggedSide {
  text: string;
  words: string[];
  /** One a word. */
  tags: ("EQ" | "DIV")[];
}

export interface TaggedPair {
  source: TaggedSide;
  target: TaggedSide;
}

/** `reason` is a phrase to follow "line 12: ". */
export type Corruption = TaggedPair | { reason: string };

interface Rule {
  lacking: string;
  edits(sentence: Sentence, resources: CorruptionResources, random: Random, heads?: number[]): Edits;
}

const CORRUPTIONS: Record<CorruptionType, Rule> = {
  lexical: {
    lacking: "no noun or verb has a hypernym or hyponym",
    edits: (sentence, { wordnet }, random) => lexicalEdits(sentence, wordnet, random),
  },
  phrase: {
    lacking: "no phrase within half of the sentence has another with the same parts of speech",
    edits: (sentence, { phrases }, random) => phraseEdits(sentence, phrases, random),
  },
  deletion: {
    lacking: "no subtree that could go has two words or more and at most half of the sentence",
    edits: (sentence, { parse }, random, heads) =>
      deletionEdits(sentence, heads ?? parse({ words: textsOf(sentence.words), tags: sentence.tags }), random),
  },
  negation: {
    lacking: "there is no negation to drop, and no auxiliary to add one to",
    edits: (sentence, _, random) => negationEdits(sentence, random),
  },
  number: { lacking: "there is no number", edits: (sentence, _, random) => numberEdits(sentence, random) },
  name: { lacking: "there is no name", edits: (sentence, { phrases }, random) => nameEdits(sentence, phrases, random) },
};

export function equivalent({ source, target }: EquivalentPair): TaggedPair {
  return { source: sideOf(source, "en"), target: sideOf(target, "fr") };
}

function sideOf(text: string, language: "en" | "fr", isDivergent?: (word: number) => boolean): TaggedSide {
  const words = textsOf(splitWords(text, language));
  return { text, words, tags: words.map((_, word) => (isDivergent?.(word) ? "DIV" : "EQ")) };
}

/** Makes a pair divergent, or says why it cannot. The same seed gives the same result. */
export function corruptPair(
  pair: EquivalentPair,
  type: CorruptionType,
  seed: number | string,
  resources: CorruptionResources,
): Corruption {
  const { source, target } = equivalent(pair);
  const lengths = [source.words.length, target.words.length];
  if (lengths.includes(0)) return { reason: "a side is empty" };
  if (Math.max(...lengths) > MAX_ALIGNED_WORDS) return { reason: `a side has more than ${MAX_ALIGNED_WORDS} words` };

  const sentence = tagSentence(pair.source, resources.tagger);
  sentence.tags = pair.gold?.tags ?? sentence.tags;
  const links = resources.align(source.words, target.words);
  let reason = CORRUPTIONS[type].lacking;
  for (const edit of CORRUPTIONS[type].edits(sentence, resources, seededRandom(type, seed), pair.gold?.heads)) {
    const text = applyEdit(sentence, edit);
    if (text === null) continue;
    const changed = (word: number): boolean =>
      word >= edit.start && word < edit.end && plain(edit.words[word - edit.start] ?? "") !== plain(source.words[word]);
    const carried = carry(links, changed);
    const added = (word: number): boolean => word >= edit.end && word < edit.start + edit.words.length;
    if (added(edit.end) || target.words.some((word, index) => carried[index] && !isPunctuation(word))) {
      return {
        source: sideOf(text, "en", (word) => added(word) || (edit.words.length > 0 && changed(word))),
        target: sideOf(pair.target, "fr", (word) => carried[word]),
      };
    }
    reason = "no word that could change is aligned with a word of the target";
  }
  return { reason };
}

/** Whether each target word is DIV: it is linked to a changed word, or is unlinked between two that are. */
function carry(links: (number | null)[], changed: (word: number) => boolean): boolean[] {
  const linked = links.map((source) => (source === null ? null : changed(source)));
  const known = (tag: boolean | null): boolean => tag !== null;
  return linked.map(
    (tag, word) => tag ?? Boolean(linked.slice(0, word).findLast(known) && linked.slice(word).find(known)),
  );
}
