import { CORRUPTION_PATHS } from "../../model/pack/layout.ts";
import { tagSentence } from "../../text/sentence.ts";
import { parseTagger, type Tagger } from "../../text/tagger/tagger.ts";
import { readAligner, type WordAligner } from "./aligner/aligner.ts";
import { type Parser, readParser } from "./parser/parser.ts";
import { PhraseBank } from "./rules/phrase.ts";
import { readWordNet, type WordNet } from "./wordnet/wordnet.ts";

export interface CorruptionResources {
  /** Of English parts of speech. */
  tagger: Tagger;
  parse: Parser;
  align: WordAligner;
  wordnet: WordNet;
  phrases: PhraseBank;
}

/** Phrases come from `sentences`. Left out, as for a pair with no corpus, they come from WordNet's examples. */
export async function loadCorruptionResources(
  readJson: (path: string) => Promise<unknown>,
  sentences?: AsyncIterable<string>,
): Promise<CorruptionResources> {
  const [taggerFile, parserFile, alignerFile, wordnetFile] = await Promise.all(
    CORRUPTION_PATHS.map((path) => readJson(path)),
  );
  const [tagger, wordnet, phrases] = [parseTagger(taggerFile), readWordNet(wordnetFile), new PhraseBank()];
  for await (const text of sentences ?? wordnet.examples) phrases.add(tagSentence(text, tagger));
  return { tagger, parse: readParser(parserFile), align: readAligner(alignerFile), wordnet, phrases };
}
