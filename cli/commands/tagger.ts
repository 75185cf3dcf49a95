import { join } from "node:path";
import { Command, Option } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { publicCorpus } from "../../lib/corpus/public.ts";
import { readBytes, writeWhole } from "../../lib/node/files.ts";
import { DEFAULT_LANGUAGE, type Language, LANGUAGES } from "../../lib/text/languages.ts";
import type { Dictionary } from "../../lib/text/tagger/lexicon.ts";
import { TAGGER_VERSION, type TaggerFile, tagWith } from "../../lib/text/tagger/tagger.ts";
import { taggingAccuracy, trainTagger } from "../../lib/text/tagger/train.ts";
import type { TaggedWords } from "../../lib/text/tags.ts";
import { splitWords, textsOf } from "../../lib/text/words.ts";
import { forceOption } from "../shared/options.ts";
import { checkOutput, jsonKind } from "../shared/outputs.ts";
import { showProgress } from "../shared/progress.ts";
import { corpusFromFlags, type LanguageFlag, withLanguageFlag } from "../shared/reading.ts";

const TAGGER = jsonKind("a tagger", ["accuracy", "features", "weights"]);

interface TrainOptions extends LanguageFlag {
  language: Language;
  test: string;
  out: string;
  force?: boolean;
  credit?: string;
  wordnet?: string;
  lefff?: boolean;
}

/** One sentence, as the treebank splits it and as we do. */
type Splittings = [tokens: TaggedWords, words: TaggedWords];

export function taggerCommand(): Command {
  const tagger = new Command("tagger").description("the part-of-speech tagger");
  withLanguageFlag(tagger.command("train"))
    .description("train a tagger on Universal Dependencies treebanks")
    .argument("<treebanks...>", "CoNLL-U files, or public corpora such as ewt-train")
    .requiredOption("--test <treebank>", "the treebank on which to measure accuracy")
    .requiredOption("--out <file>", "where to write the tagger")
    .addOption(forceOption())
    .addOption(new Option("--language <language>", "of the treebanks").choices(LANGUAGES).default(DEFAULT_LANGUAGE))
    .option("--credit <text>", "the treebank's name and licence, kept in the file")
    .option("--wordnet <folder>", "WordNet's dict folder, from which an English tagger learns more words and sentences")
    .option("--lefff", "teach a French tagger the verbs of the Lefff")
    .action(train);
  return tagger;
}

async function train(treebanks: string[], options: TrainOptions): Promise<void> {
  const { language } = options;
  if (options.wordnet && language !== "en") throw new UserError("--wordnet is for an English tagger.");
  if (options.lefff && language !== "fr") throw new UserError("--lefff is for a French tagger: add --language fr.");
  await checkOutput(options.out, TAGGER, { ...options, inputs: [...treebanks, options.test] });
  const sentences: Splittings[] = [];
  const credits = new Set<string>();
  for (const treebank of treebanks) {
    const training = await readTreebank(treebank, options);
    for (const sentence of training.sentences) sentences.push(sentence);
    credits.add(options.credit ?? publicCorpus(treebank)?.credit ?? training.name);
  }
  const test = await readTreebank(options.test, options);

  const dictionary = await openDictionary(
    options,
    sentences.map(([, words]) => words),
  );
  if (dictionary) credits.add(dictionary.credit);

  const weights = trainTagger(sentences, { dictionary, onProgress: showProgress });
  const tag = tagWith(weights);
  const [onTokens, onWords] = [0, 1].map((splitting) =>
    taggingAccuracy(
      tag,
      test.sentences.map((sentence) => sentence[splitting]),
    ),
  );
  const file: TaggerFile = {
    version: TAGGER_VERSION,
    language,
    credit: `Trained on ${[...credits].join("; ")}`,
    accuracy: onTokens,
    ...weights,
  };
  await writeWhole(options.out, `${JSON.stringify(file)}\n`);

  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  console.log(
    `Wrote ${options.out}. Accuracy on ${test.name}: ${percent(onTokens)} of tokens, ${percent(onWords)} of words.`,
  );
}

/** Its tables are imported late, since they would slow the start of the command's help. */
async function openDictionary(
  { wordnet, lefff }: TrainOptions,
  treebank: TaggedWords[],
): Promise<Dictionary | undefined> {
  if (lefff) return (await import("../../lib/text/french/dictionary.ts")).frenchDictionary(treebank);
  if (!wordnet) return undefined;
  const { DICTIONARY_FILES, englishDictionary } = await import("../../lib/text/english/dictionary.ts");
  const files = await Promise.all(DICTIONARY_FILES.map((name) => readBytes(join(wordnet, name))));
  return englishDictionary(
    files.map((bytes) => new TextDecoder().decode(bytes)),
    treebank,
  );
}

async function readTreebank(
  source: string,
  { language, anyLanguage }: TrainOptions,
): Promise<{ name: string; sentences: Splittings[] }> {
  const { name, entries } = await corpusFromFlags(source, { format: "conllu", anyLanguage }, language);
  const sentences: Splittings[] = [];
  for await (const entry of entries()) {
    if (entry.kind === "sentence" && entry.tokens && entry.tags) {
      sentences.push([entry.tokens, { words: textsOf(splitWords(entry.text, language)), tags: entry.tags }]);
    } else if (entry.kind === "skipped") {
      console.error(`Skipped ${name}, line ${entry.line}: ${entry.reason}.`);
    }
  }
  if (sentences.length === 0) throw new UserError(`${name} has no sentence with Universal POS tags.`);
  return { name, sentences };
}
