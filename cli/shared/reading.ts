// How every command reads its input: the flags, the language check, and the line that says what was read.

import { type Command, Option } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { shortened } from "../../lib/base/format.ts";
import type { Corpus, StudyCorpus } from "../../lib/corpus/corpus.ts";
import { CORPUS_FORMATS, type CorpusFormat } from "../../lib/corpus/entry.ts";
import { type LineFile, openLines } from "../../lib/corpus/node/aligned-lines.ts";
import { type CorpusOptions, openCorpus } from "../../lib/corpus/node/corpora.ts";
import { openPairFiles } from "../../lib/corpus/node/open-pairs.ts";
import { openParallelSets, type ParallelPaths, type ParallelSets } from "../../lib/corpus/node/parallel-corpus.ts";
import { withReferences } from "../../lib/corpus/node/references.ts";
import type { OpenedPairs, PairOptions } from "../../lib/corpus/pairs.ts";
import { ChoiceNeeded, ReadingError, type Remedy } from "../../lib/corpus/reading-error.ts";
import { type Reading, readingLine } from "../../lib/corpus/reading.ts";
import type { StudySettings } from "../../lib/study/study-file.ts";
import type { Language } from "../../lib/text/languages.ts";
import { wholeNumber } from "./options.ts";
import { endProgress, showProgress } from "./progress.ts";

export interface LanguageFlag {
  anyLanguage?: boolean;
}

export interface PairFlags extends LanguageFlag {
  columns?: string[];
}

export interface LineFlags extends PairFlags {
  format?: CorpusFormat;
}

export interface CorpusFlags extends LineFlags {
  annotator?: number;
  corrected?: string;
  error?: readonly string[];
}

const columnsOption = (what: string): Option =>
  new Option("--columns <names>", `a table's ${what}, by name or number (default: by its header)`).argParser((text) =>
    text.split(",").map((column) => column.trim()),
  );

const formatOption = (): Option =>
  new Option("--format <format>", "of the input (default: by its name or content)").choices(CORPUS_FORMATS);

/** `--any-language`, which the three below include. */
export function withLanguageFlag(command: Command): Command {
  return command.option("--any-language", "take the text even if it seems to be in another language");
}

/** The flags of a command that reads a parallel corpus: `--columns` and `--any-language`. */
export function withPairFlags(command: Command): Command {
  return withLanguageFlag(command.addOption(columnsOption("source and target columns, with a comma")));
}

/** The flags of a command that reads one sentence a line: `--format`, `--columns` and `--any-language`. */
export function withLineFlags(command: Command, columns = "column of sentences"): Command {
  return withLanguageFlag(command.addOption(formatOption()).addOption(columnsOption(columns)));
}

/** The flags of a command that reads a corpus of any format: those three, `--annotator` and `--corrected`. */
export function withCorpusFlags(command: Command): Command {
  return withLanguageFlag(
    command
      .addOption(formatOption())
      .addOption(columnsOption("columns, as clean,noisy[,type[,control]] or the sentences alone"))
      .option("--annotator <number>", "whose corrections to take from an M2 file (default: the first)", wholeNumber(0))
      .option("--corrected <file>", "the corrections, line for line, of a corpus that is learners' text"),
  );
}

/** Says on standard error what was read. */
export function printReading(reading: Reading): void {
  endProgress();
  console.error(readingLine(reading));
}

const HOOKS = { onProgress: showProgress, onReading: printReading };
const ALL_REMEDIES: Remedy[] = ["columns", "text", "anyLanguage"];
const MAX_LISTED_COLUMNS = 20;

function adviceOn(remedy: Remedy, error: ReadingError): string {
  if (remedy === "anyLanguage") return "To take it as it is, pass --any-language.";
  if (remedy === "text" || !(error instanceof ChoiceNeeded)) return "For one sentence a line, pass --format text.";
  const { roles, offered, firstRows } = error.choice;
  const rows = offered.slice(0, MAX_LISTED_COLUMNS).map((column, index) => {
    const example = shortened(firstRows[0]?.[index] ?? "", 60);
    return `  ${index + 1}  ${column === String(index + 1) ? "" : `${column}: `}${example}`.replace(/\p{Cc}/gu, " ");
  });
  return [`Pass --columns ${roles.join(",").toUpperCase()}, by name or number:`, ...rows].join("\n");
}

/** Adds to a refusal the flags that lift it, among those that the command has. */
export async function withAdvice<T>(opening: Promise<T>, offered: Remedy[] = ALL_REMEDIES): Promise<T> {
  try {
    return await opening;
  } catch (cause) {
    if (!(cause instanceof ReadingError)) throw cause;
    const advice = cause.remedies.filter((remedy) => offered.includes(remedy)).map((remedy) => adviceOn(remedy, cause));
    throw new UserError([cause.message, ...advice].join("\n"), { cause });
  }
}

/** For a function that calls `openCorpus` itself. Wrap that call in `withAdvice`. */
export function corpusOptionsOf(flags: CorpusFlags, language: Language): CorpusOptions {
  const { format, annotator, columns, corrected, anyLanguage, error: types } = flags;
  return { format, annotator, columns, corrected, anyLanguage, types, language, ...HOOKS };
}

/** A corpus for a study, in the model's source language. A study of it records the columns by itself. */
export function corpusFromFlags(source: string, flags: CorpusFlags, language: Language): Promise<Corpus> {
  return withAdvice(openCorpus(source, corpusOptionsOf(flags, language)));
}

/** The flags that read a study's corpus again. `given` are the command's own `--corrected` and `--any-language`. */
export function flagsOfStudy(
  settings: StudySettings,
  given: Pick<CorpusFlags, "corrected" | "anyLanguage"> = {},
): CorpusFlags {
  if (settings.corrected !== undefined && given.corrected === undefined) {
    throw new UserError(`The study took its corrections from ${settings.corrected}. Give that file as --corrected.`);
  }
  return {
    format: settings.format ?? undefined,
    annotator: settings.annotator ?? undefined,
    columns: settings.columns,
    error: settings.errors ?? undefined,
    corrected: given.corrected,
    anyLanguage: given.anyLanguage ?? settings.anyLanguage,
  };
}

/** Gives a corpus its references, if a file of them is named. `language` is the model's target. */
export function referencesFromFlags<C extends StudyCorpus>(
  corpus: C,
  source: string | undefined,
  { anyLanguage }: LanguageFlag,
  language: string,
): Promise<Omit<C, "entries"> & StudyCorpus> {
  return withAdvice(withReferences(corpus, source, { language, anyLanguage, ...HOOKS }), ["anyLanguage"]);
}

/** One sentence a line, in the model's source language. A line that cannot be used has a `fault`, and keeps its place. */
export function linesFromFlags(source: string, flags: LineFlags, language?: string): Promise<LineFile> {
  const { format, columns, anyLanguage } = flags;
  return withAdvice(openLines(source, showProgress, { format, columns, anyLanguage, language, ...HOOKS }));
}

/** A table of pairs, or two files. Left out, the source must be English and the target may be any language. */
export function pairsFromFlags(
  first: string,
  second: string | undefined,
  { columns, anyLanguage }: PairFlags,
  wanted: Pick<PairOptions, "source" | "target" | "unchecked"> = {},
): Promise<OpenedPairs> {
  const options = { columns, anyLanguage, ...wanted, ...HOOKS };
  return withAdvice(openPairFiles(first, second, showProgress, options), ["columns", "anyLanguage"]);
}

/** The sets to train, tune and test on. `--columns` applies to each that is a table. */
export function setsFromFlags(
  paths: ParallelPaths,
  { columns, anyLanguage }: PairFlags,
  { source, target }: { source: Language; target?: string },
): Promise<ParallelSets> {
  const options = { columns, anyLanguage, source, target, ...HOOKS };
  return withAdvice(openParallelSets(paths, options), ["columns", "anyLanguage"]);
}
