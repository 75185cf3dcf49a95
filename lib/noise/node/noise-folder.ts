import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { chunksOf } from "../../corpus/chunks.ts";
import type { StudyCorpus } from "../../corpus/corpus.ts";
import { cleanTextOf } from "../../corpus/entry.ts";
import { type ParallelSets, SET_NAMES, type SetName } from "../../corpus/node/parallel-corpus.ts";
import type { TranslatingSetup } from "../../model/translate/translating.ts";
import { fileError, writeWhole } from "../../node/files.ts";
import { writeNewFolder } from "../../node/new-folder.ts";
import { tagSentence } from "../../text/sentence.ts";
import type { Tagger } from "../../text/tagger/tagger.ts";
import { type SearchedEntry, withErrors, withSearches } from "../corpus-errors.ts";
import { typeTitle, type ProbeType } from "../error-types.ts";
import { positionsOf, trainingPartOf } from "../noisy-copy.ts";

const NOISE_VERSION = 1;

/** The training set is split in two, unless it is to stay whole. */
export type NoisePart = "finetune" | "probe" | SetName;

export interface NoiseRequest {
  sets: ParallelSets;
  types: readonly ProbeType[];
  seed: number;
  /** Draws only sure errors. */
  sure?: boolean;
  tagger: Tagger;
  /** Keeps the training set whole. */
  whole?: boolean;
  /** The most sentences to take from each set. */
  limit?: number;
  /** The model that MORPHEUS attacks. */
  attacked?: TranslatingSetup;
  beams?: number;
  onProgress?: OnProgress;
  onSkipped?: (corpus: string, line: number, reason: string) => void;
}

export interface PartCounts {
  pairs: number;
  /** The sentences that took an error. The others stay in, clean. */
  changed: Partial<Record<ProbeType, number>>;
}

export type NoiseCounts = Partial<Record<NoisePart, PartCounts>>;

/** All the files of one part go together line by line. */
export function noisePath(folder: string, part: NoisePart, side: "clean" | "reference" | ProbeType): string {
  return join(folder, `${part}.${side}.txt`);
}

class NoiseWriter {
  readonly counts: NoiseCounts = {};
  private readonly pending = new Map<string, string>();

  constructor(
    private readonly folder: string,
    private readonly request: NoiseRequest,
  ) {}

  async addSet(set: SetName, corpus: StudyCorpus): Promise<void> {
    const { types, seed, whole, limit = null, attacked, beams, onProgress, onSkipped } = this.request;
    const skip = (line: number, reason: string): void => onSkipped?.(corpus.name, line, reason);
    const total = Math.min(corpus.count!, limit ?? Infinity);
    for await (const chunk of chunksOf(corpus, { limit, shard: null }, ({ line, reason }) => skip(line, reason))) {
      for (const numbered of attacked ? await withSearches(attacked, chunk, types, { beams }) : chunk) {
        const { entry, ordinal } = numbered;
        if (entry.reference === "") skip(entry.line, "its translation is blank");
        else this.addPair(set === "train" && !whole ? trainingPartOf(ordinal, seed) : set, numbered, skip);
      }
      for (const [path, text] of this.pending) {
        await appendFile(path, text).catch((error: unknown) => Promise.reject(fileError(`write ${path}`, error)));
      }
      this.pending.clear();
      onProgress?.({ stage: `Adding errors to ${corpus.name}`, done: chunk.at(-1)!.ordinal, total, unit: "items" });
    }
  }

  private addPair(part: NoisePart, numbered: SearchedEntry, skip: (line: number, reason: string) => void): void {
    const { types, tagger } = this.request;
    const { entry } = numbered;
    const clean = tagSentence(cleanTextOf(entry), tagger);
    const counts = (this.counts[part] ??= { pairs: 0, changed: {} });
    counts.pairs++;
    this.addLine(noisePath(this.folder, part, "clean"), clean.text);
    this.addLine(noisePath(this.folder, part, "reference"), entry.reference!);
    for (const type of types) {
      const found = numbered.found?.[type];
      // A noisy copy keeps every line.
      if (found instanceof UserError) skip(entry.line, `it stays as it is under ${typeTitle(type)}. ${found.message}`);
      const noisy =
        found instanceof UserError ? { text: clean.text, errors: [] } : withErrors(numbered, clean, type, this.request);
      const errors = positionsOf(noisy.text, noisy.errors, tagger.language);
      counts.changed[type] = (counts.changed[type] ?? 0) + Math.sign(errors.length);
      this.addLine(noisePath(this.folder, part, type), noisy.text);
      this.addLine(join(this.folder, `${part}.${type}.errors.jsonl`), JSON.stringify({ line: entry.line, errors }));
    }
  }

  private addLine(path: string, line: string): void {
    this.pending.set(path, `${this.pending.get(path) ?? ""}${line}\n`);
  }
}

/** Writes a noisy copy of a parallel corpus to a new folder. */
export function writeNoise(folder: string, request: NoiseRequest): Promise<NoiseCounts> {
  const { sets, seed, sure, tagger, limit, attacked, beams } = request;
  return writeNewFolder(folder, async (draft) => {
    const writer = new NoiseWriter(draft, request);
    const corpora: Record<string, unknown> = {};
    for (const set of SET_NAMES) {
      const corpus = sets[set];
      if (!corpus) continue;
      await writer.addSet(set, corpus);
      corpora[set] = { name: corpus.name, sha256: corpus.sha256, reference: corpus.reference };
    }
    if (Object.keys(writer.counts).length === 0) throw new UserError(`${sets.train.name} gives no pair of sentences.`);
    const manifest = attacked?.model.manifest;
    const morpheus = manifest && { model: manifest.id, revision: manifest.revision, ...attacked.task, beams };
    const record = { version: NOISE_VERSION, seed, sure, source: tagger.language, limit, corpora, morpheus };
    await writeWhole(join(draft, "noise.json"), `${JSON.stringify({ ...record, parts: writer.counts }, null, 2)}\n`);
    return writer.counts;
  });
}
