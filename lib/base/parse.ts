import type { z } from "zod";
import { messageOf, UserError } from "./errors.ts";

/** Parses what came from outside. `what` names it in the error, as in "The study file a.json". */
export function parseWith<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new UserError(`${what} cannot be read: ${path.length > 0 ? `${path.join(".")}: ` : ""}${message}.`);
}

/** Like `parseWith`, but tells a file from a later release apart from a damaged one. */
export function parseVersioned<T>(schema: z.ZodType<T>, newest: number, value: unknown, what: string): T {
  const version = (value as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > newest) {
    throw new UserError(`${what} has format version ${version}; this release reads up to ${newest}. Update Errata.`);
  }
  return parseWith(schema, value, what);
}

export function parseJson(bytes: Uint8Array, what: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new UserError(`${what} is not JSON, or is cut short (${messageOf(error)}).`, { cause: error });
  }
}
