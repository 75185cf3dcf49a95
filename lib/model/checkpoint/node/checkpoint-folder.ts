import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { checksum } from "../../../base/checksum.ts";
import { UserError } from "../../../base/errors.ts";
import { parseWith } from "../../../base/parse.ts";
import { fileChecksum, readBytes, readJson } from "../../../node/files.ts";
import { withTiedHead } from "../../build/families/marian.ts";
import type { Checkpoint, CheckpointFiles, LazyTensor } from "../checkpoint.ts";
import { openSafetensors } from "./safetensors.ts";
import { openTorchFile } from "./torch-file.ts";

/** In order of preference. Each is one file of this name, or shards that `NAME.index.json` lists. */
const FORMATS = [
  { name: "model.safetensors", open: openSafetensors },
  { name: "pytorch_model.bin", open: openTorchFile },
];

/** All that transformers reads of a checkpoint besides the weights: settings, tokenizer files and lists of shards. */
export const SMALL_FILE =
  /^((generation_|tokenizer_)?config|tokenizer|(target_)?vocab|special_tokens_map|added_tokens|[\w.]+\.index)\.json$|^(merges|vocab)\.txt$|^[\w.]+\.(model|spm)$/;

const indexSchema = z.object({ weight_map: z.record(z.string(), z.string().regex(/^\w[\w.-]*$/, "not a file name")) });

export function hasWeights(available: readonly string[]): boolean {
  return FORMATS.some(({ name }) => available.includes(name) || available.includes(`${name}.index.json`));
}

/** Which of `available` hold the weights. Of those, only a list of shards need be in the folder yet. */
export async function findWeights(
  folder: string,
  available: readonly string[],
  what: string,
): Promise<{ files: string[]; open(path: string): Promise<Map<string, LazyTensor>> }> {
  for (const { name, open } of FORMATS) {
    if (available.includes(name)) return { files: [name], open };
    if (!available.includes(`${name}.index.json`)) continue;
    const path = join(folder, `${name}.index.json`);
    const files = [...new Set(Object.values(parseWith(indexSchema, await readJson(path), path).weight_map))];
    const missing = files.find((file) => !available.includes(file));
    if (missing) throw new UserError(`${what} lacks ${missing}, one of its shards. Download or copy it again.`);
    return { files, open };
  }
  const names = FORMATS.map(({ name }) => name).join(" nor ");
  throw new UserError(`${what} has no weights: neither ${names}. Save the model with save_pretrained.`);
}

export async function openCheckpointFiles(folder: string, name: string): Promise<CheckpointFiles> {
  const hasFile = (file: string): boolean => existsSync(join(folder, file));
  if (!hasFile("config.json")) {
    throw new UserError(`${name} has no config.json. Give a model as the transformers library saves it.`);
  }
  const config = await readJson(join(folder, "config.json"));
  return { name, config, hasFile, readFile: (file) => readBytes(join(folder, file)) };
}

export async function openCheckpoint(folder: string, name: string, revision: string): Promise<Checkpoint> {
  const small = await openCheckpointFiles(folder, name);
  const { files, open } = await findWeights(folder, readdirSync(folder), name);
  const shards = await Promise.all(files.map((file) => open(join(folder, file))));
  return withTiedHead({ ...small, revision, tensors: new Map(shards.flatMap((shard) => [...shard])) });
}

/** A folder has no commit, so its revision is a checksum of its files, as long as a commit's. */
export async function folderRevision(folder: string, name: string): Promise<string> {
  const available = readdirSync(folder).sort();
  const { files } = await findWeights(folder, available, name);
  let sums = "";
  for (const file of [...available.filter((small) => SMALL_FILE.test(small)), ...files]) {
    sums += await fileChecksum(join(folder, file));
  }
  return (await checksum(Buffer.from(sums))).slice(0, 40);
}
