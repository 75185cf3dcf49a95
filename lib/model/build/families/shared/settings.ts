import { z } from "zod";

/** A setting of config.json that we implement at these values only. Any other is refused by its name. */
export function onlyAs(...values: (string | number | boolean)[]): z.ZodType {
  const problem = `Errata does not implement this setting${values.length > 0 ? `, except as ${values.join(" or ")}` : ""}`;
  return z
    .unknown()
    .refine((value) => value === undefined || value === null || values.includes(value as string), problem)
    .optional();
}

/** Heads that were cut out of the weights. */
export const noPrunedHeads = z
  .record(z.string(), z.unknown())
  .refine((heads) => Object.keys(heads).length === 0, "Errata does not implement this setting")
  .nullish();
