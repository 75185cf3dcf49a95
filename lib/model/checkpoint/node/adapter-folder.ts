import { existsSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../base/errors.ts";
import { readJson } from "../../../node/files.ts";
import { type Adapter, parseAdapter } from "../adapter.ts";
import { openSafetensors } from "./safetensors.ts";

export const ADAPTER_CONFIG = "adapter_config.json";
export const ADAPTER_WEIGHTS = "adapter_model.safetensors";

export function isAdapterFolder(folder: string): boolean {
  return existsSync(join(folder, ADAPTER_CONFIG));
}

/** `name` is for messages. */
export async function openAdapter(folder: string, name: string = folder): Promise<Adapter> {
  const config = await readJson(join(folder, ADAPTER_CONFIG));
  if (!existsSync(join(folder, ADAPTER_WEIGHTS))) {
    throw new UserError(`${name} has no ${ADAPTER_WEIGHTS}. Save the adapter with save_pretrained.`);
  }
  return parseAdapter(name, config, await openSafetensors(join(folder, ADAPTER_WEIGHTS)));
}
