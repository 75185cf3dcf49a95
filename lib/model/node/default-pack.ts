import { existsSync } from "node:fs";
import { join } from "node:path";
import { ifPossible, theOption, UserError } from "../../base/errors.ts";
import type { OnProgress } from "../../base/progress.ts";
import { fileChecksum } from "../../node/files.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { DEFAULT_CHECKPOINT, DEFAULT_MODEL } from "../checkpoint/default-model.ts";
import { openCheckpoint } from "../checkpoint/node/checkpoint-folder.ts";
import { downloadCheckpoint, downloadFolder } from "../checkpoint/node/hub.ts";
import type { Precision } from "../pack/manifest.ts";
import { addDecoderIfPossible } from "./decoder-pack.ts";
import type { ModelFolder } from "./model-folder.ts";
import { nodeRuntime } from "./runtime.ts";

export interface DefaultPackOptions {
  /** 8-bit if left out. */
  precision?: Precision;
  /** A folder that stands in for the hub. If left out, `ERRATA_CHECKPOINT`; failing that, the hub. */
  checkpoint?: string;
  onProgress?: OnProgress;
}

const { repository, revision, files } = DEFAULT_CHECKPOINT;

async function download(onProgress?: OnProgress): Promise<string> {
  try {
    return await downloadCheckpoint(DEFAULT_CHECKPOINT, onProgress);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const otherWay = `set HF_ENDPOINT to a mirror, or pass ${theOption("checkpoint")} with a folder that holds ${repository}`;
    throw new UserError(`${error.message}\nIf the hub is out of reach, ${otherWay}.`, { cause: error });
  }
}

/** Downloads it, unless a folder stands in for the hub. */
export async function openDefaultCheckpoint(options: DefaultPackOptions): Promise<Checkpoint> {
  const { checkpoint = process.env.ERRATA_CHECKPOINT, onProgress } = options;
  const folder = checkpoint || (await download(onProgress));
  // The shipped probes and studies hold for these exact weights only.
  for (const [name, { sha256 }] of Object.entries(files)) {
    const path = join(folder, name);
    if ((await fileChecksum(path)) === sha256) continue;
    const remedy = checkpoint ? `Use the files of revision ${revision}.` : "Delete it and run the command again.";
    throw new UserError(`${path} is not the ${name} of ${repository}: its checksum differs. ${remedy}`);
  }
  return openCheckpoint(folder, repository, revision);
}

/** Builds the default model's pack and decoder unless they are there. Only a missing pack needs the network. */
export async function ensureDefaultPack(models: ModelFolder, options: DefaultPackOptions = {}): Promise<void> {
  const { precision = "int8", checkpoint = process.env.ERRATA_CHECKPOINT, onProgress } = options;
  const build = { id: DEFAULT_MODEL, precision, isProven: true, onProgress };
  const folder = checkpoint || downloadFolder(DEFAULT_CHECKPOINT);
  const isAtHand = Object.keys(files).every((name) => existsSync(join(folder, name)));
  if (!(await models.isComplete(DEFAULT_MODEL, precision))) {
    await models.add(await openDefaultCheckpoint(options), { ...build, runtime: await nodeRuntime() });
  } else if (isAtHand) {
    const open = (): Promise<Checkpoint> => openDefaultCheckpoint({ checkpoint: folder });
    if (await models.isCurrent(DEFAULT_MODEL, precision)) return addDecoderIfPossible(models, build, open);
    // The older pack still works, so a folder that is read-only or full costs only speed.
    await ifPossible(async () => models.add(await open(), { ...build, runtime: await nodeRuntime() }));
  }
}
