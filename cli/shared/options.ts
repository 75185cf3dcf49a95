import { type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { MAX_BEAMS } from "../../lib/base/limits.ts";
import { type CorruptionType, PAPER_CORRUPTIONS } from "../../lib/divergence/synthetic/types.ts";
import { DEFAULT_MODEL } from "../../lib/model/checkpoint/default-model.ts";
import { ABLATIONS, type Mask, type Masking, parseMask } from "../../lib/model/mask.ts";
import { PRECISIONS } from "../../lib/model/pack/manifest.ts";
import { inTypeOrder, PROBE_TYPES, typeNamed } from "../../lib/noise/error-types.ts";
import { type OpenOptions, openSetup } from "../../lib/sentence/node/open.ts";
import type { Setup } from "../../lib/sentence/setup.ts";
import { showProgress } from "./progress.ts";

export type ModelFlags = Pick<OpenOptions, "model" | "variant" | "source" | "target" | "precision" | "checkpoint">;

export interface MeasureFlags extends Masking {
  maskBoth?: boolean;
  probes?: string;
}

export function wholeNumber(lowest: number, highest = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest) return Number(text);
    const range = highest === Number.MAX_SAFE_INTEGER ? `of ${lowest} or more` : `from ${lowest} to ${highest}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

export function parseShare(text: string): number {
  const [, number, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
  const share = Number(number) / (percent ? 100 : 1);
  if (share <= 1) return share;
  throw new InvalidArgumentError("Give a share from 0 to 1, or from 0% to 100%.");
}

/** For a flag that may be repeated, or list several names with commas. */
export function namesAmong<T extends string>(types: readonly T[], kind: string): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => {
    const named = text.split(",").map((name) => {
      const type = types.find((known) => known === name.trim().toLowerCase());
      if (!type) throw new InvalidArgumentError(`The ${kind} are: ${types.join(", ")}.`);
      return type;
    });
    return types.filter((type) => earlier.includes(type) || named.includes(type));
  };
}

export function errorTypesOption(types: readonly string[], fallback: string): Option {
  const description = `the error types: ${types.join(", ")} (default: ${fallback})`;
  return new Option("--error <types>", description).argParser(namesAmong(types, "error types"));
}

/** For a command whose corpus may name types of its own, which are checked once it is read. */
export function anyErrorTypesOption(fallback: string): Option {
  const description = `the error types: ${PROBE_TYPES.join(", ")}, or names that the corpus gives (default: ${fallback})`;
  return new Option("--error <types>", description).argParser((text, earlier: string[] = []) => {
    const names = text.split(",").map((name) => name.trim());
    if (names.includes("")) throw new InvalidArgumentError("Give names with commas between them.");
    return inTypeOrder([...earlier, ...names.map(typeNamed)]);
  });
}

export function sureOption(): Option {
  return new Option("--sure", "take only errors that are ungrammatical whatever was meant");
}

export function corruptionTypesOption(offered: readonly CorruptionType[] = PAPER_CORRUPTIONS): Option {
  const description = `of corruption: ${offered.join(", ")} (default: ${PAPER_CORRUPTIONS.join(",")})`;
  return new Option("--type <types>", description).argParser(namesAmong(offered, "types"));
}

export function beamSizesOption(): Option {
  const parse = (text: string): number[] =>
    [...new Set(text.split(",").map((size) => wholeNumber(1, MAX_BEAMS)(size.trim())))].sort((a, b) => a - b);
  return new Option("--beams <sizes>", "the beam sizes to search with").argParser(parse).default([1, 5, 10], "1,5,10");
}

export function precisionOption(): Option {
  return new Option("--precision <precision>", "of the weights").choices(PRECISIONS).default("int8");
}

export function checkpointOption(): Option {
  return new Option("--checkpoint <folder>", `a local copy of ${DEFAULT_MODEL}, to build from in place of the hub`);
}

export function forceOption(): Option {
  return new Option("--force", "replace a file that is not an earlier output of this kind");
}

/** Absent unless it is given, so that a job without it is the same job as ever. */
export function ablationOption(): Option {
  return new Option(
    "--ablation <kind>",
    "what a masked part gives: zero, or its mean on ordinary text (default: zero)",
  ).choices(ABLATIONS);
}

export function withMaskFlags(command: Command, where: string): Command {
  const description = `what to switch off in ${where}: heads as in 3.5,4.1, a layer's heads as 3.*, its feed-forward block as 3.ff`;
  return command
    .option("--mask <heads>", description, (text, earlier: Mask = []): Mask => [...earlier, ...parseMask(text)])
    .addOption(ablationOption());
}

/** For a command that masks nothing by itself. */
export function checkAblation({ mask, ablation }: Masking): void {
  if (ablation && !mask?.length) throw new UserError("--ablation has no effect without --mask.");
}

/** The flags of every command that runs a model. */
export function withModelFlags(command: Command): Command {
  return command
    .option("--model <id>", "the model", DEFAULT_MODEL)
    .option("--variant <name>", "a fine-tuned variant of it, such as noise-prep (default: base)")
    .option("--source <language>", "the language to translate from (default: the model's first)")
    .option("--target <language>", "the language to translate into (default: the model's first)")
    .addOption(precisionOption())
    .addOption(checkpointOption());
}

/** The flags of every command that measures repair. */
export function withMeasureFlags(command: Command): Command {
  return withMaskFlags(withModelFlags(command), "the noisy sentence")
    .option("--mask-both", "mask the clean sentence too")
    .option("--probes <name>", "probes from `errata probe train` (default: the model's own)");
}

export async function openFromFlags(flags: ModelFlags & Pick<OpenOptions, "probes">): Promise<Setup> {
  const setup = await openSetup({ ...flags, onProgress: showProgress });
  if (setup.model.encoder.runtime.backend !== "native" && !process.env.ERRATA_MATCH) {
    console.error("onnxruntime-node is not installed, so this runs on onnxruntime-web, which is slower.");
  }
  return setup;
}

/** `joining` says how the parts come together again. */
export function shardOption(joining: string): Option {
  return new Option("--shard <i/n>", `do one part of the work, as in 2/8, ${joining}`).argParser((text) => {
    const [index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
    if (index >= 1 && index <= count) return { index, count };
    throw new InvalidArgumentError("Write it as 2/8, the second of eight. Shards count from 1.");
  });
}
