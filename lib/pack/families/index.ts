import { z } from "zod";
import { UserError } from "../../errors.ts";
import { parseWith } from "../../parse.ts";
import type { Checkpoint } from "../checkpoint.ts";
import type { Blueprint, Family } from "./family.ts";
import { t5 } from "./t5.ts";

/** By the `model_type` of config.json. */
const FAMILIES = new Map<string, Family>([["t5", t5]]);

export function blueprintOf(checkpoint: Checkpoint): Promise<Blueprint> {
  const { name, config } = checkpoint;
  const type = parseWith(z.object({ model_type: z.string() }), config, `The config.json of ${name}`).model_type;
  const family = FAMILIES.get(type);
  if (!family) throw new UserError(`${name} is a "${type}" model. Errata reads: ${[...FAMILIES.keys()].join(", ")}.`);
  return family(checkpoint);
}
