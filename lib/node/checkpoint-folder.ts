import { join } from "node:path";
import type { Checkpoint } from "../pack/checkpoint.ts";
import { readBytes, readJson } from "./files.ts";
import { openSafetensors } from "./safetensors.ts";

export async function openCheckpoint(folder: string, name: string, revision: string): Promise<Checkpoint> {
  return {
    name,
    revision,
    config: await readJson(join(folder, "config.json")),
    tensors: await openSafetensors(join(folder, "model.safetensors")),
    readFile: (file) => readBytes(join(folder, file)),
  };
}
