import { Command, Option } from "commander";
import { publicCorpus } from "../lib/corpus/public.ts";
import { UserError } from "../lib/errors.ts";
import { openCorpus } from "../lib/node/corpora.ts";
import { writeWhole } from "../lib/node/files.ts";
import { DEFAULT_LANGUAGE, LANGUAGES, type Language } from "../lib/text/languages.ts";
import { TAGGER_VERSION, tagWith, type TaggerFile } from "../lib/text/tagger.ts";
import type { TaggedWords } from "../lib/text/tags.ts";
import { taggingAccuracy, trainTagger } from "../lib/text/train-tagger.ts";
import { splitWords, textsOf } from "../lib/text/words.ts";
import { showProgress } from "./progress.ts";

interface TrainOptions {
  language: Language;
  test: string;
  out: string;
  credit?: string;
}

/** One sentence, as the treebank splits it and as we do. */
type Splittings = [tokens: TaggedWords, words: TaggedWords];

export function taggerCommand(): Command {
  const tagger = new Command("tagger").description("the part-of-speech tagger");
  tagger
    .command("train")
    .description("train a tagger on a Universal Dependencies treebank")
    .argument("<treebank>", "a CoNLL-U file, or a public corpus such as ewt-train")
    .requiredOption("--test <treebank>", "the treebank on which to measure accuracy")
    .requiredOption("--out <file>", "where to write the tagger")
    .addOption(new Option("--language <language>", "of the treebanks").choices(LANGUAGES).default(DEFAULT_LANGUAGE))
    .option("--credit <text>", "the treebank's name and licence, kept in the file")
    .action(train);
  return tagger;
}

async function train(treebank: string, options: TrainOptions): Promise<void> {
  const { language } = options;
  const training = await readTreebank(treebank, language);
  const test = await readTreebank(options.test, language);

  const weights = trainTagger(training.sentences, { onProgress: showProgress });
  const tag = tagWith(weights);
  const [onTokens, onWords] = [0, 1].map((splitting) =>
    taggingAccuracy(
      tag,
      test.sentences.map((sentence) => sentence[splitting]),
    ),
  );
  const source = options.credit ?? publicCorpus(treebank)?.credit ?? training.name;
  const file: TaggerFile = {
    version: TAGGER_VERSION,
    language,
    credit: `Trained on ${source}`,
    accuracy: onTokens,
    ...weights,
  };
  await writeWhole(options.out, `${JSON.stringify(file)}\n`);

  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  console.log(
    `Wrote ${options.out}. Accuracy on ${test.name}: ${percent(onTokens)} of tokens, ${percent(onWords)} of words.`,
  );
}

async function readTreebank(source: string, language: Language): Promise<{ name: string; sentences: Splittings[] }> {
  const { name, entries } = await openCorpus(source, { format: "conllu", language, onProgress: showProgress });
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
