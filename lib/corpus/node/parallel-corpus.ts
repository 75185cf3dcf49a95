import { existsSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../../base/errors.ts";
import type { Language } from "../../text/languages.ts";
import type { StudyCorpus } from "../corpus.ts";
import { type ReferencedEntry, skipped } from "../entry.ts";
import { openPairs, type PairOptions } from "../pairs.ts";
import { checksum, findSource, openCorpus, type ReadingHooks } from "./corpora.ts";
import { withReferences } from "./references.ts";

/** Europarl-ST's names for the three sets. */
export const SET_NAMES = ["train", "dev", "test"] as const;
export type SetName = (typeof SET_NAMES)[number];

/** Each is a source and a target by path or public name, a table of both, or a direction's folder in Europarl-ST. */
export type ParallelPaths = { train: string[] } & Partial<Record<SetName, string[]>>;
export type ParallelSets = { train: StudyCorpus } & Partial<Record<SetName, StudyCorpus>>;

export interface ParallelOptions extends Omit<PairOptions, "format">, ReadingHooks {
  source: Language;
}

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** `folder` is a direction, as in `v1.1/en/de`, or one of its sets. */
function europarlFiles(folder: string, set: SetName): string[] {
  const inside = resolve(folder, isFolder(join(folder, set)) ? set : "");
  const direction = dirname(inside);
  const files = [dirname(direction), direction].map((named) => join(inside, `segments.${basename(named)}`));
  if (files.every((file) => existsSync(file))) return files;
  throw new UserError(
    `${folder} is not a direction of Europarl-ST. Give a folder such as v1.1/en/de, ` +
      `which holds ${set}/segments.en and ${set}/segments.de.`,
  );
}

async function openTable(path: string, options: ParallelOptions): Promise<StudyCorpus> {
  const file = await findSource(path, options.onProgress);
  const { name, pairs, reading } = await openPairs(file, undefined, options);
  options.onReading?.(reading);
  async function* entries(): AsyncGenerator<ReferencedEntry> {
    for await (const { line, source, target, fault } of pairs()) {
      yield fault ? skipped(line, fault) : { kind: "sentence", line, text: source.trim(), reference: target.trim() };
    }
  }
  const sha256 = await checksum(file.bytes());
  return { name, sha256, count: reading.read, entries, reference: { name, sha256 } };
}

async function openParallel(paths: string[], set: SetName, options: ParallelOptions): Promise<StudyCorpus> {
  const { source, target, anyLanguage, onProgress, onReading } = options;
  const files = paths.length === 1 && isFolder(paths[0]) ? europarlFiles(paths[0], set) : paths;
  if (files.length > 2) {
    throw new UserError(
      `The ${set} set is a source and a target file, a table or a folder, not ${files.length} paths.`,
    );
  }
  if (files.length === 1) return openTable(files[0], options);
  const shared = { anyLanguage, onProgress, onReading };
  const corpus = await openCorpus(files[0], { format: "text", language: source, ...shared });
  return withReferences(corpus, files[1], { language: target, ...shared });
}

/** Opens every set, so that a bad file fails before any work. A folder of Europarl-ST brings its own three. */
export async function openParallelSets(paths: ParallelPaths, options: ParallelOptions): Promise<ParallelSets> {
  const sets: ParallelSets = { train: await openParallel(paths.train, "train", options) };
  for (const set of ["dev", "test"] as const) {
    const given = paths[set] ?? (isFolder(join(paths.train[0], set)) ? paths.train : undefined);
    if (given) sets[set] = await openParallel(given, set, options);
  }
  return sets;
}
