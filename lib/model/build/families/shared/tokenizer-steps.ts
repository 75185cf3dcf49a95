import { z } from "zod";
import { UserError } from "../../../../base/errors.ts";
import { parseWith } from "../../../../base/parse.ts";

// A part of a tokenizer.json is read by a schema that lists what we implement. All else is refused by name.

export function notImplemented(what: string, setting: string): UserError {
  return new UserError(`${what} has ${setting}, which Errata does not implement.`);
}

/** `place` is where the part lies in the file, as in "model". */
export function readPart<T>(schema: z.ZodType<T>, part: unknown, place: string, what: string): T {
  const result = schema.safeParse(part);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue.code === "unrecognized_keys" ? [...issue.path, issue.keys[0]] : issue.path;
  const value = path.reduce<unknown>((parent, key) => (parent as Record<PropertyKey, unknown> | null)?.[key], part);
  const name = [place, ...path].filter((key) => key !== "").join(".");
  const isChoice = issue.code === "unrecognized_keys" || issue.code === "invalid_value" || path.at(-1) === "type";
  if (isChoice && value !== undefined) throw notImplemented(what, `${name} = ${JSON.stringify(value).slice(0, 80)}`);
  throw new UserError(`${what} cannot be read: ${name && `${name}: `}${issue.message}.`);
}

/** The key under which a Sequence lists its steps. */
const LISTS = {
  normalizer: "normalizers",
  pre_tokenizer: "pretokenizers",
  decoder: "decoders",
  post_processor: "processors",
};

/** The steps of one stage, with each Sequence unfolded. */
export function readSteps<T>(schema: z.ZodType<T>, stage: unknown, place: keyof typeof LISTS, what: string): T[] {
  if (stage === null || stage === undefined) return [];
  if ((stage as { type?: unknown }).type !== "Sequence") return [readPart(schema, stage, place, what)];
  const list = LISTS[place];
  const steps = parseWith(z.object({ [list]: z.array(z.unknown()) }), stage, what)[list];
  return steps.flatMap((step) => readSteps(schema, step, place, what));
}
