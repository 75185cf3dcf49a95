import { type NamedTask, taskKey } from "../task.ts";
import type { Learned } from "./catalog.ts";
import { isHeldId } from "./held-id.ts";
import type { PackFile, Precision } from "./manifest.ts";

// Paths below the model folder. A site serves the same paths below `models/`.

export const MODELS_MOUNT = "models/";
/** A page reads the paths below this from what the browser holds, and never from the site. */
export const HELD_MOUNT = "held/";

/** Where a page finds a model's manifests. */
export function mountOf(id: string): string {
  return isHeldId(id) ? HELD_MOUNT : MODELS_MOUNT;
}

export const INDEX_PATH = "index.json";

export function packFolder(id: string): string {
  return `packs/${id}`;
}

export function manifestPath(id: string, precision: Precision): string {
  return `${packFolder(id)}/${precision}.json`;
}

export function decoderPath(id: string, precision: Precision): string {
  return `${packFolder(id)}/${precision}.decoder.json`;
}

/** Of a model that reads pairs. No model's id starts with an underscore, so these are never listed for analysis. */
export function encoderPath(key: string, precision: Precision): string {
  return `${packFolder("_encoders")}/${key}.${precision}.json`;
}

/** The folder that a model was added from. It is a path of this machine, so no site serves it. */
export function originPath(id: string): string {
  return `origins/${id}.json`;
}

export const FILES_FOLDER = "files";

/** Named by content, so what two packs share is stored and fetched once. */
export function filePath({ sha256 }: PackFile): string {
  return `${FILES_FOLDER}/${sha256}.bin`;
}

/** These lie at the same paths in `public/`, if we ship them, and in the model folder, if they were made there. */
export const LEARNED_KINDS = ["probes", "studies", "statistics"] as const;
export type LearnedKind = (typeof LEARNED_KINDS)[number];

export function learnedFolder(kind: LearnedKind, id: string): string {
  return `${kind}/${id}`;
}

export function learnedPath(kind: LearnedKind, id: string, task: NamedTask, name: string): string {
  return `${learnedFolder(kind, id)}/${taskKey(task)}.${name}.json`;
}

/** Undoes `learnedPath` for a file's name. The file may be gzipped. */
export function parseLearnedName(file: string): Omit<Learned, "path"> | null {
  const [, source, target, name] = /^(\w+)-(\w+)\.(.+)\.json(?:\.gz)?$/.exec(file) ?? [];
  return name ? { source, target, name } : null;
}

export const EXPLORER_SUFFIX = ".explorer.jsonl.gz";

/** Where a study's rows lie, beside its file. */
export function explorerPath(study: string): string {
  return study.replace(/\.json(\.gz)?$/, "") + EXPLORER_SUFFIX;
}

/** Relative to `public/`, and so to the site's root. */
export function taggerPath(language: string): string {
  return `taggers/${language}.json`;
}

/** What corrupting a pair needs. Relative to `public/`, and so to the site's root. */
export const CORRUPTION_PATHS = [
  taggerPath("en"),
  "divergence/parser.json",
  "divergence/aligner.json",
  "divergence/wordnet.json",
];
