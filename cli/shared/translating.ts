import { type Command, Option } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { MAX_BEAMS } from "../../lib/base/limits.ts";
import type { LearnedScorer } from "../../lib/metrics/learned-scorer.ts";
import { DEFAULT_COMET, openComet } from "../../lib/model/node/comet.ts";
import { openTranslator } from "../../lib/model/node/open-translator.ts";
import { checkHasOutput } from "../../lib/model/task.ts";
import { remembering, type TranslationMemory } from "../../lib/model/translate/remembering.ts";
import type { Translator } from "../../lib/model/translate/translator.ts";
import { isSearched } from "../../lib/noise/error-types.ts";
import type { Setup } from "../../lib/sentence/setup.ts";
import { withFlagNames } from "./flag-names.ts";
import { type ModelFlags, wholeNumber } from "./options.ts";
import { showProgress } from "./progress.ts";

export interface TranslatorFlags extends Pick<ModelFlags, "checkpoint"> {
  error?: readonly string[];
  reference?: string;
  beams?: number;
  trace?: boolean;
  damage?: boolean;
}

export function beamsOption(): Option {
  return new Option("--beams <n>", "of the search for a translation (default: 1, greedy)").argParser(
    wholeNumber(1, MAX_BEAMS),
  );
}

export type OpenedSetup = Omit<Setup, "translator"> & { translator?: Translator };

/** Loads the decoder, if the flags call for translations. */
export async function withTranslator(setup: Omit<Setup, "translator">, flags: TranslatorFlags): Promise<OpenedSetup> {
  const { error, reference, beams, checkpoint } = flags;
  const forces = flags.trace || flags.damage;
  const searches = reference !== undefined || error?.some(isSearched);
  if (beams !== undefined && !searches) {
    const cause = forces ? "the damage is along the greedy translation" : "nothing is translated";
    throw new UserError(`--beams has no effect, since ${cause}. Add --reference or --error morpheus.`);
  }
  const { manifest } = setup.model;
  if (forces) checkHasOutput(manifest);
  if (!searches && !(forces && manifest.kind === "translate")) return setup;
  return { ...setup, translator: await openTranslator(setup, { checkpoint, onProgress: showProgress }) };
}

export function withMemory({ translator, ...setup }: OpenedSetup, memory: TranslationMemory): Setup {
  return { ...setup, translator: translator && remembering(translator, memory) };
}

/** For a command that scores no translations. */
export function checkAttackFlags(flags: TranslatorFlags): void {
  if (flags.error?.some(isSearched) || (flags.reference === undefined && flags.beams === undefined)) return;
  throw new UserError("Only MORPHEUS uses --reference and --beams here. Add --error morpheus, or leave them out.");
}

export interface CometFlags {
  comet?: string | true;
  cometPython?: string;
}

export function withCometFlags(command: Command): Command {
  return command
    .option("--comet [model]", `add COMET to the scores; needs uv (default model: ${DEFAULT_COMET})`)
    .option("--comet-python <path>", "a Python that has unbabel-comet, in place of uv");
}

export async function withComet<T>(flags: CometFlags, work: (comet?: LearnedScorer) => Promise<T>): Promise<T> {
  if (!flags.comet) {
    if (flags.cometPython) throw new UserError("--comet-python has no effect without --comet.");
    return work();
  }
  console.error("Loading COMET. The first time, that downloads several gigabytes.");
  const comet = await openComet({
    model: flags.comet === true ? undefined : flags.comet,
    python: flags.cometPython,
  }).catch((cause: unknown) => {
    if (!(cause instanceof UserError)) throw cause;
    throw new UserError(withFlagNames(cause.message, new Map([["python", "comet-python"]])), { cause });
  });
  try {
    return await work(comet);
  } finally {
    comet.close();
  }
}
