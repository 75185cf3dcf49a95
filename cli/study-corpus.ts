import { type Command, Option } from "commander";
import { CORPUS_FORMATS } from "../lib/corpus/entry.ts";
import type { CorpusOptions } from "../lib/node/corpora.ts";
import { wholeNumber } from "./options.ts";

export type CorpusFlags = Pick<CorpusOptions, "format" | "annotator">;

/** The flags of every command that reads a corpus of any format. */
export function withCorpusFlags(command: Command): Command {
  return command
    .addOption(
      new Option("--format <format>", "of the corpus (default: by its name or content)").choices(CORPUS_FORMATS),
    )
    .option("--annotator <number>", "whose corrections to take from an M2 file (default: the first)", wholeNumber(0));
}
