import { Option } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { MAX_BEAMS } from "../../../lib/base/limits.ts";
import { openTranslator } from "../../../lib/model/node/open-translator.ts";
import type { ProbeType } from "../../../lib/noise/error-types.ts";
import type { Setup } from "../../../lib/sentence/analyzer.ts";
import type { TranslatingSetup } from "../../../lib/model/translate/translating.ts";
import { remembering, type TranslationMemory } from "../../../lib/model/translate/remembering.ts";
import type { Translator } from "../../../lib/model/translate/translator.ts";
import { type ModelFlags, wholeNumber } from "../../shared/options.ts";
import { showProgress } from "../../shared/progress.ts";

export interface TranslatorFlags extends Pick<ModelFlags, "checkpoint"> {
  error?: readonly ProbeType[];
  reference?: string;
  beams?: number;
}

export function beamsOption(): Option {
  return new Option("--beams <n>", "of the search for a translation (default: 1, greedy)").argParser(
    wholeNumber(1, MAX_BEAMS),
  );
}

type OpenedSetup = Setup & { translator?: Translator };

/** Loads the decoder, if the flags call for translations. */
export async function withTranslator(setup: Setup, flags: TranslatorFlags): Promise<OpenedSetup> {
  const { error, reference, beams, checkpoint } = flags;
  if (reference !== undefined || error?.includes("morpheus")) {
    return { ...setup, translator: await openTranslator(setup, { checkpoint, onProgress: showProgress }) };
  }
  if (beams === undefined) return setup;
  throw new UserError("--beams has no effect, since nothing is translated. Add --reference or --error morpheus.");
}

export function withMemory({ translator, ...setup }: OpenedSetup, memory: TranslationMemory): TranslatingSetup {
  return { ...setup, translator: translator && remembering(translator, memory) };
}

/** For a command that scores no translations. */
export function checkAttackFlags(flags: TranslatorFlags): void {
  if (flags.error?.includes("morpheus") || (flags.reference === undefined && flags.beams === undefined)) return;
  throw new UserError("Only MORPHEUS uses --reference and --beams here. Add --error morpheus, or leave them out.");
}
