import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { z } from "zod";
import { checksum } from "../../base/checksum.ts";
import { UserError } from "../../base/errors.ts";
import { parseVersioned } from "../../base/parse.ts";
import { fileChecksum, readJson } from "../../node/files.ts";
import { familyOf } from "../build/families/index.ts";
import { type Adapter, withAdapter } from "../checkpoint/adapter.ts";
import type { Checkpoint } from "../checkpoint/checkpoint.ts";
import { ADAPTER_WEIGHTS, isAdapterFolder, openAdapter } from "../checkpoint/node/adapter-folder.ts";
import { folderRevision, openCheckpoint } from "../checkpoint/node/checkpoint-folder.ts";
import { sizeOf } from "../pack/weights.ts";

const VARIANT_VERSION = 1;
const SAMPLED_VALUES = 64;
const RECORD = "variant.json";
const FACTORIZED_MODEL = "needs-factors";

/** What our fine-tuning writes beside a model. `sha256` is the base's `fingerprint`. */
const recordSchema = z.object({
  version: z.literal(VARIANT_VERSION),
  base: z.object({ name: z.string(), sha256: z.string() }),
  source: z.string(),
  target: z.string(),
});

/** A fine-tuned model on disk: an adapter, or else a whole checkpoint. */
export interface VariantFolder {
  /** For messages. */
  name: string;
  path: string;
  record?: z.infer<typeof recordSchema>;
  adapter?: Adapter;
}

export const isRun = (folder: string): boolean => existsSync(join(folder, "run.json"));

/** Whether the folder says that it was made from another model. */
export function namesItsBase(folder: string): boolean {
  return isRun(folder) || isAdapterFolder(folder) || existsSync(join(folder, RECORD));
}

/** Of a training run's folder, it opens the best model. */
export async function openVariantFolder(folder: string): Promise<VariantFolder> {
  const name = basename(folder);
  const path = isRun(folder) ? join(folder, "best") : folder;
  if (!existsSync(path)) throw new UserError(`The run in ${folder} has kept no model yet. Let it go on.`);
  if (existsSync(join(path, FACTORIZED_MODEL))) {
    throw new UserError(`${folder} holds a DIV-FACTORIZED model, which needs factors that Errata's engine lacks.`);
  }
  const recordPath = join(path, RECORD);
  const record = existsSync(recordPath)
    ? parseVersioned(recordSchema, VARIANT_VERSION, await readJson(recordPath), recordPath)
    : undefined;
  return { name, path, record, adapter: isAdapterFolder(path) ? await openAdapter(path, name) : undefined };
}

/** A checksum of the weights that it gives on a base of that revision, as long as a commit's. */
export async function variantRevision({ name, path, adapter }: VariantFolder, base: string): Promise<string> {
  if (!adapter) return folderRevision(path, name);
  // The scale of one rank above 1 tells the two ways of scaling apart.
  const parts = [base, await fileChecksum(join(path, ADAPTER_WEIGHTS)), adapter.scale(4)];
  return (await checksum(Buffer.from(parts.join(" ")))).slice(0, 40);
}

/** The last part of a hub id or a path. */
export function bareName(name: string): string {
  return name.split(/[\\/]/).findLast(Boolean)?.toLowerCase() ?? "";
}

/** A checksum of the start of every layer's tensors, as training/ computes it. Any fine-tuning changes it. */
async function fingerprint({ tensors }: Checkpoint): Promise<string> {
  const byName = new Map([...tensors].map(([name, tensor]) => [name.replace(/^model\./, ""), tensor]));
  // T5's files may hold a position bias that the model never loads.
  const names = [...byName.keys()].filter(
    (name) => /(block|layers)\.\d/.test(name) && !name.includes("relative_attention_bias"),
  );
  const starts: Uint8Array[] = [];
  for (const { shape, read } of names.sort().map((name) => byName.get(name)!)) {
    const { buffer, byteOffset, byteLength } = await read(0, Math.min(SAMPLED_VALUES, sizeOf(shape)));
    starts.push(new Uint8Array(buffer, byteOffset, byteLength));
  }
  return checksum(Buffer.concat(starts));
}

/** Our record proves the base by its weights. Another adapter only names it. */
async function requireBase({ name, record, adapter }: VariantFolder, base: Checkpoint): Promise<void> {
  if (record) {
    if ((await fingerprint(base)) === record.base.sha256) return;
    throw new UserError(
      `${name} is for another base: it was trained from ${record.base.name}, whose weights are not those of ${base.name}.`,
    );
  }
  if (adapter?.base && bareName(adapter.base) !== bareName(base.name)) {
    throw new UserError(
      `${name} is an adapter for another base: ${adapter.base}, not ${base.name}. ` +
        "If they are the same model, correct base_model_name_or_path in its adapter_config.json.",
    );
  }
}

/** The base's tokenizer and settings, with the variant's weights. Refuses a variant of another base. */
export async function variantCheckpoint(folder: VariantFolder, base: Checkpoint): Promise<Checkpoint> {
  await requireBase(folder, base);
  const revision = await variantRevision(folder, base.revision);
  if (folder.adapter) return { ...withAdapter(base, folder.adapter), revision };
  const tuned = await openCheckpoint(folder.path, folder.name, revision);
  const [own, expected] = [tuned, base].map((checkpoint) => {
    const { network, embeddings } = familyOf(checkpoint, "translate").encoder(checkpoint);
    return JSON.stringify([network, embeddings.shape]);
  });
  if (own !== expected) {
    throw new UserError(`${folder.name} is for another base: its architecture is not that of ${base.name}.`);
  }
  return { ...base, revision, tensors: tuned.tensors };
}
