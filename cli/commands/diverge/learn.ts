import { join } from "node:path";
import { Command } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { counted } from "../../../lib/base/format.ts";
import { publicCorpus } from "../../../lib/corpus/public.ts";
import {
  ALIGNER_VERSION,
  type AlignerFile,
  alignerOf,
  MAX_ALIGNED_WORDS,
} from "../../../lib/divergence/synthetic/aligner/aligner.ts";
import { alignmentScores, trainAligner, type WordPair } from "../../../lib/divergence/synthetic/aligner/train.ts";
import { readGoldLinks } from "../../../lib/divergence/synthetic/node/gold-links.ts";
import { PARSER_VERSION, type ParserFile, parserOf } from "../../../lib/divergence/synthetic/parser/parser.ts";
import { attachmentScore, type ParsedWords, trainParser } from "../../../lib/divergence/synthetic/parser/train.ts";
import { taggerPath } from "../../../lib/model/pack/layout.ts";
import { readBytes, readJson, writeWhole } from "../../../lib/node/files.ts";
import { packagePath } from "../../../lib/node/home.ts";
import { parseTagger, type Tagger } from "../../../lib/text/tagger/tagger.ts";
import { splitWords, textsOf } from "../../../lib/text/words.ts";
import { forceOption } from "../../shared/options.ts";
import { checkOutput, jsonKind } from "../../shared/outputs.ts";
import { showProgress, skipReporter } from "../../shared/progress.ts";
import {
  corpusFromFlags,
  type LanguageFlag,
  type PairFlags,
  pairsFromFlags,
  withLanguageFlag,
  withPairFlags,
} from "../../shared/reading.ts";

/** The aligner's table is held in memory. */
const MAX_ALIGNER_PAIRS = 50_000;

const PARSER = jsonKind("a parser", ["attachment", "features", "weights"]);
const ALIGNER = jsonKind("an aligner", ["credit", "links"]);
const WORDNET = jsonKind("an extract of WordNet", ["licence", "nouns", "verbs"]);

interface Flags extends PairFlags {
  out: string;
  force?: boolean;
}

export function divergeLearnCommand(): Command {
  const learn = new Command("learn").description("make the parser, aligner or WordNet extract that `make` uses");
  const subcommand = (name: string, description: string): Command =>
    learn
      .command(name)
      .description(description)
      .requiredOption("--out <file>", "where to write it")
      .addOption(forceOption());
  withLanguageFlag(subcommand("parser", "train the English dependency parser"))
    .argument("<treebank>", "a CoNLL-U file, or a public corpus such as ewt-train")
    .requiredOption("--test <treebank>", "the treebank on which to measure attachment")
    .action(learnParser);
  withPairFlags(subcommand("aligner", `train the word aligner, on the first ${counted(MAX_ALIGNER_PAIRS, "pair")}`))
    .argument("<source>", "a table of pairs, or the English side")
    .argument("[target]", "the other side, line for line")
    .option("--test <files...>", "two files: pairs as `source ||| target`, and their gold links as `1-1 2p3`")
    .action(learnAligner);
  subcommand("wordnet", "extract hypernyms, hyponyms and examples")
    .argument("<folder>", "WordNet's dict folder")
    .action(learnWordNet);
  return learn;
}

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const creditOf = (source: string, name: string): string => `Trained on ${publicCorpus(source)?.credit ?? name}`;

async function write(path: string, file: object): Promise<void> {
  await writeWhole(path, `${JSON.stringify(file)}\n`);
  console.log(`Wrote ${path}.`);
}

async function learnParser(treebank: string, flags: Flags & { test: string }): Promise<void> {
  await checkOutput(flags.out, PARSER, { ...flags, inputs: [treebank, flags.test] });
  const tagger = parseTagger(await readJson(packagePath(`public/${taggerPath("en")}`)));
  const [training, test] = [await readTrees(treebank, tagger, flags), await readTrees(flags.test, tagger, flags)];
  const weights = trainParser(training.trees, showProgress);
  const attachment = attachmentScore(parserOf(weights), test.trees);
  const credit = creditOf(treebank, training.name);
  await write(flags.out, { version: PARSER_VERSION, credit, attachment, ...weights } satisfies ParserFile);
  console.log(`On ${test.name}, ${percent(attachment)} of words get the right head.`);
}

/** With the tagger's tags in place of the gold ones, as the parser will meet them. */
async function readTrees(
  source: string,
  tagger: Tagger,
  { anyLanguage }: LanguageFlag,
): Promise<{ name: string; trees: ParsedWords[] }> {
  const { name, entries } = await corpusFromFlags(source, { format: "conllu", anyLanguage }, "en");
  const report = skipReporter();
  const trees: ParsedWords[] = [];
  for await (const entry of entries()) {
    if (entry.kind === "sentence" && entry.heads) {
      const words = textsOf(splitWords(entry.text));
      trees.push({ words, tags: tagger.tag(words), heads: entry.heads });
    } else report(name, entry.line, entry.kind === "skipped" ? entry.reason : "its heads are no tree");
  }
  if (trees.length === 0) throw new UserError(`${name} has no sentence with a tree.`);
  return { name, trees };
}

async function learnAligner(
  first: string,
  second: string | undefined,
  flags: Flags & { test?: string[] },
): Promise<void> {
  await checkOutput(flags.out, ALIGNER, { ...flags, inputs: [first, second, ...(flags.test ?? [])] });
  const gold = flags.test && (await readGoldLinks(flags.test));
  const corpus = await pairsFromFlags(first, second, flags);
  const report = skipReporter();
  const pairs: WordPair[] = [];
  for await (const { line, source, target, fault } of corpus.pairs()) {
    const pair: WordPair = [textsOf(splitWords(source, "en")), textsOf(splitWords(target, "fr"))];
    const tooLong = pair.some((words) => words.length > MAX_ALIGNED_WORDS);
    if (fault || tooLong) report(corpus.name, line, fault ?? `more than ${MAX_ALIGNED_WORDS} words`);
    else if (pairs.push(pair) === MAX_ALIGNER_PAIRS) break;
  }
  const links = trainAligner(pairs, showProgress);
  const credit = creditOf(first, corpus.name);
  await write(flags.out, { version: ALIGNER_VERSION, credit, links } satisfies AlignerFile);
  if (!gold) return;
  const { precision, recall, errorRate } = alignmentScores(alignerOf(links), gold);
  console.log(`Precision ${percent(precision)}, recall ${percent(recall)}, alignment error ${percent(errorRate)}.`);
}

async function learnWordNet(folder: string, { out, force }: Flags): Promise<void> {
  // Its verb tables would slow the start of every other command.
  const { extractWordNet, WORDNET_FILES } = await import("../../../lib/divergence/synthetic/wordnet/extract.ts");
  const inputs = WORDNET_FILES.map((name) => join(folder, name));
  await checkOutput(out, WORDNET, { inputs, force });
  const files = await Promise.all(inputs.map(readBytes));
  const extract = extractWordNet(files.map((bytes) => new TextDecoder().decode(bytes)));
  if (Object.keys(extract.nouns).length === 0)
    throw new UserError(`The files in ${folder} are not WordNet's database.`);
  await write(out, extract);
}
