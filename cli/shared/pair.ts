import { type Command, Option } from "commander";
import { UserError } from "../../lib/base/errors.ts";
import { seededRandom } from "../../lib/base/random.ts";
import { folderOf } from "../../lib/model/node/checkpoint-source.ts";
import { ModelFolder } from "../../lib/model/node/model-folder.ts";
import { folderOfVariant } from "../../lib/model/node/variants.ts";
import { splitVariantId } from "../../lib/model/pack/variant.ts";
import { translateTexts } from "../../lib/model/translate/translating.ts";
import { checkSure } from "../../lib/noise/corpus-errors.ts";
import { type ErrorType, isSearched, PROBE_TYPES, type ProbeType, typeTitle } from "../../lib/noise/error-types.ts";
import { type Draw, injectError, type Injection, whyIneligible } from "../../lib/noise/inject.ts";
import { morpheus } from "../../lib/noise/morpheus/morpheus.ts";
import type { Analysis } from "../../lib/sentence/analysis.ts";
import type { SentenceAnalyzer } from "../../lib/sentence/analyzer.ts";
import { pythonScript, type ScriptOptions } from "../../lib/sentence/python-script.ts";
import { type ModelFlags, sureOption, wholeNumber } from "./options.ts";
import { endProgress, showProgress } from "./progress.ts";
import { beamsOption, checkAttackFlags, withTranslator } from "./translating.ts";

// What the commands that take one pair of sentences have in common.

export interface PairFlags extends ModelFlags {
  clean: string;
  noisy?: string;
  error?: ProbeType;
  sure?: boolean;
  reference?: string;
  beams?: number;
  seed: number;
  control?: string;
  json?: boolean;
  python?: boolean;
}

function inject(analyzer: SentenceAnalyzer, { clean, seed, sure }: PairFlags, type: ErrorType): string {
  const sentence = analyzer.read(clean, "The clean sentence");
  const obstacle = whyIneligible(sentence, type);
  if (obstacle) throw new UserError(obstacle);
  const drawn = (draw: Draw): Injection | null => injectError(sentence, type, seededRandom(seed, type, 1), draw);
  const injection = (!sure && drawn("any")) || drawn("plainest");
  if (injection && (injection.isSure || !sure)) return injection.noisy;
  throw new UserError(`Errata knows of no ${sure ? "sure " : ""}${typeTitle(type)} error for this sentence.`);
}

async function attack(analyzer: SentenceAnalyzer, flags: PairFlags): Promise<string> {
  const sentence = analyzer.read(flags.clean, "The clean sentence");
  if (flags.reference?.trim() === "")
    throw new UserError("The reference is blank. Give a translation, or leave it out.");
  const setup = await withTranslator(analyzer.setup, { ...flags, error: ["morpheus"] });
  const { clean, noisy } = await morpheus(sentence, {
    reference: flags.reference,
    translate: (texts) => translateTexts(setup, texts, flags),
    onStep: ({ done, total }) => showProgress({ stage: "Attacking", done, total, unit: "items" }),
  });
  endProgress();
  if (noisy.changes.length === 0) {
    throw new UserError(
      `No other form of a noun, verb or adjective lowers BLEU from ${clean.bleu.toFixed(1)}. Try a longer sentence.`,
    );
  }
  for (const [name, { bleu, translation }] of Object.entries({ Clean: clean, Noisy: noisy })) {
    console.error(`${name} BLEU ${bleu.toFixed(1).padStart(5)}  ${translation}`);
  }
  return noisy.text;
}

export function checkPairFlags(flags: PairFlags): void {
  const { noisy, error } = flags;
  if (noisy === undefined && !error) throw new UserError("Give --noisy TEXT, or --error TYPE to inject one.");
  checkSure(flags.sure, error ? [error] : null);
  checkAttackFlags({ ...flags, error: error && [error] });
}

export async function noisyOf(analyzer: SentenceAnalyzer, flags: PairFlags): Promise<string> {
  const { noisy, error } = flags;
  return noisy ?? (error && isSearched(error) ? attack(analyzer, flags) : inject(analyzer, flags, error!));
}

export async function scriptFor(analysis: Analysis, trace?: ScriptOptions["trace"]): Promise<string> {
  const models = new ModelFolder();
  const { id } = analysis.model;
  const { model } = splitVariantId(id);
  const { checkpoint, revision } = await models.anyManifest(model);
  const folder = id === model ? undefined : (await folderOfVariant(models, id)).path;
  return pythonScript(analysis, (await folderOf(models, model)) ?? checkpoint, {
    baseRevision: revision,
    folder,
    trace,
  });
}

export function withPairFlags(command: Command): Command {
  return command
    .requiredOption("--clean <text>", "the correct sentence")
    .option("--noisy <text>", "the sentence with errors")
    .addOption(
      new Option("--error <type>", "inject an error in place of --noisy").choices(PROBE_TYPES).conflicts("noisy"),
    )
    .addOption(sureOption().conflicts("noisy"))
    .option("--seed <number>", "of the injected error", wholeNumber(0), 1)
    .option("--reference <text>", "the translation that MORPHEUS attacks (default: the model's own)")
    .addOption(beamsOption())
    .option("--control <word>", "a grammatical word for the first error's place, to compare the error with")
    .option("--json", "print every number as JSON")
    .addOption(
      new Option("--python", "print a script that recomputes the numbers with transformers").conflicts("json"),
    );
}
