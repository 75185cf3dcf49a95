import { proxy, type Remote } from "comlink";
import { UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { loadCatalog } from "../client/catalog.ts";
import type { BuilderDesk } from "../worker/builder-desk.ts";
import { browserStore } from "./browser-store.ts";
import { isBeingBuilt, withBuildLock } from "./build-lock.ts";
import type { BuilderWorker } from "./builder-worker.ts";
import { announceHeldChange } from "./changes.ts";
import { topLevelOf } from "./dropped-files.ts";
import type { Inspection, ModelSource } from "./model-builder.ts";
import { listPieces } from "./pieces.ts";
import { lengthOf } from "./ranges.ts";
import { downloadPrefix, readRecord, recordedIds, removeRecorded } from "./record.ts";

export type { Inspection, ModelSource };

export interface JobOptions {
  onProgress?: OnProgress;
  /** Stops the job, which then fails with the signal's reason. What has been downloaded is kept. */
  signal?: AbortSignal;
}

/** A model that was begun, or has lost a file. */
export interface Unfinished {
  id: string;
  /** `add({ repository, reference: revision })` goes on with it. Absent for a folder's, which must be dropped again. */
  repository?: string;
  revision?: string;
  /** What has been downloaded, and what `add` downloads in all. */
  bytes: number;
  encoderBytes: number;
  /** A tab is at work on it now. */
  isBeingBuilt: boolean;
}

/** A Worker that was just stopped lets go of its lock within this time. */
const LOCK_WAIT_MS = 3000;

/** The Worker of the last inspection, which has the files that it read. */
let spare: BuilderWorker | undefined;

async function takeWorker(): Promise<BuilderWorker> {
  const { hub } = await loadCatalog();
  if (!hub) throw new UserError("This site does not let its visitors add models.");
  const { BuilderWorker } = await import("./builder-worker.ts");
  const taken = spare && !spare.isEnded ? spare : new BuilderWorker(hub);
  spare = undefined;
  return taken;
}

/** A file's path does not reach a Worker in every browser. */
const sendable = (source: ModelSource): ModelSource => ("files" in source ? topLevelOf(source) : source);

const teller = ({ onProgress, signal }: JobOptions): OnProgress =>
  proxy((progress) => void (signal?.aborted || onProgress?.(progress)));

async function build<T>(work: (desk: Remote<BuilderDesk>) => Promise<T>, { signal }: JobOptions): Promise<T> {
  // Otherwise the browser may clear the site's storage when it wants room. Firefox asks the user, so nothing waits for it.
  void navigator.storage?.persist?.().catch(() => {});
  const worker = await takeWorker();
  try {
    return await worker.call(work, signal);
  } finally {
    worker.end();
    await announceHeldChange();
  }
}

async function describeUnfinished(id: string): Promise<Unfinished[]> {
  const { pack, hub, checkpoint, revision } = (await readRecord(browserStore, id).catch(() => undefined)) ?? {};
  if (pack) return [];
  const bytes = lengthOf(await listPieces(browserStore, downloadPrefix(id)));
  const source = hub && { repository: checkpoint, revision };
  return [
    {
      id,
      ...source,
      bytes,
      encoderBytes: Math.max(bytes, hub?.encoderBytes ?? 0),
      isBeingBuilt: await isBeingBuilt(id),
    },
  ];
}

/** Adds models to this browser. A refusal is an error whose message is for the user. The catalog follows by itself. */
export const builder = {
  /** Reads the small files and the list of tensors, and stores nothing. */
  async inspect(source: ModelSource, options: JobOptions = {}): Promise<Inspection> {
    const worker = await takeWorker();
    try {
      const inspection = await worker.call((desk) => desk.inspect(sendable(source), teller(options)), options.signal);
      spare?.end();
      spare = worker;
      return inspection;
    } catch (error) {
      worker.end();
      throw error;
    }
  },

  /** Gives the id under which the catalog now lists it. It goes on from whatever was downloaded before. */
  add(source: ModelSource, options: JobOptions = {}): Promise<string> {
    return build((desk) => desk.add(sendable(source), teller(options)), options);
  },

  /** For a model whose `held.decoderBytes` is set. */
  addDecoder(id: string, options: JobOptions = {}): Promise<void> {
    return build((desk) => desk.addDecoder(id, teller(options)), options);
  },

  async unfinished(): Promise<Unfinished[]> {
    const ids = await recordedIds(browserStore).catch(() => []);
    return (await Promise.all(ids.map(describeUnfinished))).flat();
  },

  /** A whole model or an unfinished one, with the probes and studies that this browser keeps of it. */
  async remove(id: string): Promise<void> {
    const signal = AbortSignal.timeout(LOCK_WAIT_MS);
    const remove = (): Promise<void> => removeRecorded(browserStore, id, { withLearned: true });
    await withBuildLock(id, remove, () => {}, signal).catch((error: unknown) => {
      throw error instanceof UserError ? error : new UserError(`A tab is still adding ${id}. Stop it there first.`);
    });
    await announceHeldChange();
  },
};
