import { basename, extname } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { ModelFolder } from "../lib/node/model-folder.ts";
import { savedStudyPath } from "../lib/node/studies.ts";
import { DEFAULT_NAME } from "../lib/pack/catalog.ts";
import { nameSchema } from "../lib/pack/manifest.ts";
import type { ModelSummary } from "../lib/sentence/analysis.ts";
import type { StudySettings } from "../lib/study/study-file.ts";

export interface OutputFlags {
  out?: string;
  save?: string;
  figures?: string;
}

function studyName(text: string): string {
  if (text === DEFAULT_NAME) throw new InvalidArgumentError("That name is kept for the model's own study.");
  if (nameSchema.safeParse(text).success) return text;
  throw new InvalidArgumentError("Use letters, digits, dots and dashes.");
}

export function withOutputFlags(command: Command): Command {
  return command
    .option("--out <file>", "where to write the study (default: CORPUS.study.json, here)")
    .option("--save <name>", "keep the study in the model folder, where the dashboard lists it", studyName)
    .option("--figures <folder>", "also draw the study's figures there, as SVG");
}

export function outputPaths(
  { out, save }: OutputFlags,
  model: ModelSummary,
  corpusName: string,
  shard?: StudySettings["shard"],
): string[] {
  const saved = save === undefined ? [] : [savedStudyPath(new ModelFolder(), model, save)];
  if (out !== undefined) return [out, ...saved];
  const stem = basename(corpusName, extname(corpusName)).replaceAll(" ", "-");
  return saved.length > 0 ? saved : [`${stem}${shard ? `.${shard.index}-of-${shard.count}` : ""}.study.json`];
}
