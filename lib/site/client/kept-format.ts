import { z } from "zod";
import { parseVersioned } from "../../base/parse.ts";

export const KEPT_VERSION = 1;

const keptSchema = z.object({
  version: z.literal(KEPT_VERSION),
  /** What a link calls it. */
  id: z.string(),
  added: z.iso.datetime(),
  /** From 1, among those of one name. */
  copy: z.int().positive(),
  work: z.unknown(),
});

/** A piece of the user's work, as the browser keeps it. */
export type Kept<Work> = Omit<z.infer<typeof keptSchema>, "work"> & { work: Work };

export type ParseWork<Work> = (json: unknown, what: string) => Work;

export function parseKept<Work>(json: unknown, parseWork: ParseWork<Work>, what: string): Kept<Work> {
  const kept = parseVersioned(keptSchema, KEPT_VERSION, json, what);
  return { ...kept, work: parseWork(kept.work, what) };
}
