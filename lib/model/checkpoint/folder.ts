import { z } from "zod";
import { checksum } from "../../base/checksum.ts";
import { UserError } from "../../base/errors.ts";
import { parseJson, parseWith } from "../../base/parse.ts";
import { withTiedHead } from "../build/families/marian.ts";
import { type ByteSource, readWhole } from "./byte-source.ts";
import type { Checkpoint, CheckpointFiles } from "./checkpoint.ts";
import { listSafetensors } from "./safetensors.ts";
import type { PlacedTensor } from "./tensor-file.ts";
import { listTorchFile } from "./torch-file.ts";

/** A checkpoint's files, wherever they are: on a disk, on the hub, or dropped on a page. */
export interface CheckpointFolder {
  /** The hub repository or the folder's name. */
  name: string;
  available: readonly string[];
  open(file: string): Promise<ByteSource>;
}

/** In order of preference. Each is one file of this name, or shards that `NAME.index.json` lists. */
const FORMATS = [
  { name: "model.safetensors", list: listSafetensors },
  { name: "pytorch_model.bin", list: listTorchFile },
];

/** All that transformers reads of a checkpoint besides the weights: settings, tokenizer files and lists of shards. */
export const SMALL_FILE =
  /^((generation_|tokenizer_)?config|tokenizer|(target_)?vocab|special_tokens_map|added_tokens|[\w.]+\.index)\.json$|^(merges|vocab)\.txt$|^[\w.]+\.(model|spm)$/;

const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*$/, "not a file name")) });

export function hasWeights(available: readonly string[]): boolean {
  return FORMATS.some(({ name }) => available.includes(name) || available.includes(`${name}.index.json`));
}

async function readParsed<T>(folder: CheckpointFolder, name: string, schema: z.ZodType<T>): Promise<T> {
  const file = await folder.open(name);
  return parseWith(schema, parseJson(await readWhole(file), file.name), file.name);
}

/** Which files hold the weights. Only a list of shards is read. */
export async function findWeights(
  folder: CheckpointFolder,
): Promise<{ files: string[]; list(file: ByteSource): Promise<Map<string, PlacedTensor>> }> {
  const { name: what, available } = folder;
  for (const { name, list } of FORMATS) {
    if (available.includes(name)) return { files: [name], list };
    if (!available.includes(`${name}.index.json`)) continue;
    const files = [...new Set(Object.values((await readParsed(folder, `${name}.index.json`, indexSchema)).weight_map))];
    const missing = files.find((file) => !available.includes(file));
    if (missing) throw new UserError(`${what} lacks ${missing}, one of its shards. Download or copy it again.`);
    return { files, list };
  }
  const names = FORMATS.map(({ name }) => name).join(" nor ");
  throw new UserError(`${what} has no weights: neither ${names}. Save the model with save_pretrained.`);
}

export async function smallFilesOf(folder: CheckpointFolder): Promise<CheckpointFiles> {
  const { name, available } = folder;
  if (!available.includes("config.json")) {
    throw new UserError(`${name} has no config.json. Give a model as the transformers library saves it.`);
  }
  return {
    name,
    config: await readParsed(folder, "config.json", z.unknown()),
    hasFile: (file) => available.includes(file),
    readFile: async (file) => readWhole(await folder.open(file)),
  };
}

/** Reads the lists of tensors, and none of their values. */
export async function checkpointOf(folder: CheckpointFolder, revision: string): Promise<Checkpoint> {
  const small = await smallFilesOf(folder);
  const { files, list } = await findWeights(folder);
  const shards = await Promise.all(files.map(async (file) => list(await folder.open(file))));
  return withTiedHead({ ...small, revision, tensors: new Map(shards.flatMap((shard) => [...shard])) });
}

/** The files that a checkpoint is made of: the small ones, then the weights. */
export async function filesOf(folder: CheckpointFolder): Promise<string[]> {
  return [...folder.available.filter((file) => SMALL_FILE.test(file)).sort(), ...(await findWeights(folder)).files];
}

/** A folder has no commit, so its revision is a checksum of its files' own, as long as a commit's. */
export async function revisionOf(
  folder: CheckpointFolder,
  checksumOf: (file: string) => Promise<string>,
): Promise<string> {
  let sums = "";
  for (const file of await filesOf(folder)) sums += await checksumOf(file);
  return (await checksum(new TextEncoder().encode(sums))).slice(0, 40);
}
