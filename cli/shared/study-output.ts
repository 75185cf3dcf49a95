import { basename, extname, join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { counted } from "../../lib/base/format.ts";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { DEFAULT_NAME } from "../../lib/model/pack/catalog.ts";
import { nameSchema } from "../../lib/model/pack/manifest.ts";
import type { UnfinishedWork } from "../../lib/node/unfinished-work.ts";
import type { ModelSummary } from "../../lib/sentence/analysis.ts";
import { taskCode } from "../../lib/study/figures/names.ts";
import { savedStudyPath, writeStudy } from "../../lib/study/node/studies.ts";
import type { Study, StudySettings } from "../../lib/study/study-file.ts";
import { forceOption } from "./options.ts";
import { checkOutput, checkWritable, type OutputOptions } from "./outputs.ts";
import { type PublishedFlag, publishedOption } from "./published.ts";
import { partialMayReplace, SHARD, STUDY, studyAt } from "./study-kinds.ts";

export interface OutputFlags extends PublishedFlag {
  out?: string;
  save?: string;
  figures?: string;
  force?: boolean;
}

/** What names a study's file. */
export interface Subject {
  model: ModelSummary;
  corpus: { name: string };
  shard?: StudySettings["shard"];
  limit?: number;
}

/** The default model's first, and that of a model which does not translate. A default name leaves them out. */
const USUAL_TASKS = ["en-de", "en"];

function studyName(text: string): string {
  if (text === DEFAULT_NAME) throw new InvalidArgumentError("That name is kept for the model's own study.");
  if (nameSchema.safeParse(text).success) return text;
  throw new InvalidArgumentError("Use letters, digits, dots and dashes.");
}

export function withOutputFlags(command: Command): Command {
  return command
    .option("--out <file>", "where to write the study (default: CORPUS.study.json here, with any other model's name)")
    .option("--save <name>", "keep the study in the model folder, where the dashboard lists it", studyName)
    .option("--figures <folder>", "also draw the study's figures there, as SVG")
    .addOption(publishedOption())
    .addOption(forceOption());
}

function defaultName({ model, corpus: { name }, shard }: Subject): string {
  const parts = [
    basename(name, extname(name)).replaceAll(" ", "-"),
    model.id !== DEFAULT_MODEL && model.id,
    !USUAL_TASKS.includes(taskCode(model)) && taskCode(model),
    shard && `${shard.index}-of-${shard.count}`,
  ];
  return `${parts.filter(Boolean).join(".")}.study.json`;
}

/** Nobody chose a default name, so it replaces only a study of the same thing, and a trial does not replace a long run. */
async function checkSameSubject(path: string, subject: Subject): Promise<void> {
  const describe = ({ model, corpus }: Subject): string => `${corpus.name} by ${model.id}, ${taskCode(model)}`;
  const earlier = await studyAt(path);
  if (!earlier) return;
  const isLonger = !earlier.partial && earlier.sentences > (subject.limit ?? Infinity);
  if (describe(earlier) === describe(subject) && !isLonger) return;
  const size = isLonger ? `${counted(earlier.sentences, "sentence")} of ` : "";
  throw new UserError(`${path} is a study of ${size}${describe(earlier)}. Give --out, or add --force to replace it.`);
}

/** Where a study goes. Refuses a place that cannot be written, or that holds something else. */
export async function outputPaths(
  { out, save, figures, force }: OutputFlags,
  subject: Subject,
  inputs: OutputOptions["inputs"],
): Promise<string[]> {
  const saved = save === undefined ? undefined : savedStudyPath(new ModelFolder(), subject.model, save);
  const named = [out, saved].filter((path) => path !== undefined);
  const paths = named.length > 0 ? named : [defaultName(subject)];
  for (const path of paths) await checkOutput(path, subject.shard ? SHARD : STUDY, { inputs, force });
  if (named.length === 0 && !force) await checkSameSubject(paths[0], subject);
  if (figures) await checkWritable(join(figures, "figure.svg"));
  return paths;
}

/** Writes a stopped run's study where it replaces nothing finished, or else among the saved work. Gives its paths. */
export async function writePartial(study: Study, paths: readonly string[], work: UnfinishedWork): Promise<string[]> {
  const written = new Set<string>();
  for (const path of paths) {
    const free = await partialMayReplace(path, study);
    if (!free) console.error(`${path} stays as it was, since this run is not finished.`);
    written.add(free ? path : join(work.folder, "partial.study.json"));
  }
  for (const path of written) await writeStudy(path, study);
  return [...written];
}
