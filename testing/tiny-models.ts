import { readdirSync } from "node:fs";
import { z } from "zod";
import { readJson } from "../lib/node/files.ts";
import { packagePath } from "../lib/node/home.ts";
import { referenceSchema } from "../lib/sentence/reference.ts";

// The random checkpoints that training/ writes, one of each family.

const expectedSchema = z.object({
  /** Awkward texts, and their ids with no special tokens. */
  texts: z.array(z.object({ text: z.string(), ids: z.array(z.int()) })),
  cases: z.array(referenceSchema),
});

export const TINY_MODELS = readdirSync(packagePath("fixtures", "models")).filter((name) => name.startsWith("tiny-"));

export function tinyFolder(name: string): string {
  return packagePath("fixtures", "models", name);
}

/** What PyTorch and SentencePiece gave. */
export async function tinyExpected(name: string): Promise<z.infer<typeof expectedSchema>> {
  return expectedSchema.parse(await readJson(packagePath("fixtures", "models", name, "expected.json")));
}
