import { Command, Option } from "commander";
import { UserError } from "../../../lib/base/errors.ts";
import { seededRandom } from "../../../lib/base/random.ts";
import { folderOf } from "../../../lib/model/node/checkpoint-source.ts";
import { ModelFolder } from "../../../lib/model/node/model-folder.ts";
import { folderOfVariant } from "../../../lib/model/node/variants.ts";
import { splitVariantId } from "../../../lib/model/pack/variant.ts";
import { translateTexts } from "../../../lib/model/translate/translating.ts";
import { type ErrorType, isSearched, PROBE_TYPES, type ProbeType } from "../../../lib/noise/error-types.ts";
import { injectError, whyIneligible } from "../../../lib/noise/inject.ts";
import { morpheus } from "../../../lib/noise/morpheus/morpheus.ts";
import type { Analysis } from "../../../lib/sentence/analysis.ts";
import { SentenceAnalyzer } from "../../../lib/sentence/analyzer.ts";
import { pythonScript } from "../../../lib/sentence/python-script.ts";
import { showAnalysis } from "../../../lib/sentence/shown.ts";
import { otherLanguageHint } from "../../../lib/text/identify-language.ts";
import {
  type MeasureFlags,
  type ModelFlags,
  openFromFlags,
  wholeNumber,
  withMeasureFlags,
} from "../../shared/options.ts";
import { endProgress, showProgress } from "../../shared/progress.ts";
import { publishedOption } from "../../shared/published.ts";
import { beamsOption, checkAttackFlags, withTranslator } from "../../shared/translating.ts";
import { analysisReport } from "./report.ts";

interface Flags extends ModelFlags, MeasureFlags {
  clean: string;
  noisy?: string;
  error?: ProbeType;
  reference?: string;
  beams?: number;
  seed: number;
  control?: string;
  asPublished?: boolean;
  json?: boolean;
  python?: boolean;
}

function inject(analyzer: SentenceAnalyzer, clean: string, type: ErrorType, seed: number): string {
  const sentence = analyzer.read(clean, "The clean sentence");
  const injection = injectError(sentence, type, seededRandom(seed, type, 1));
  if (!injection) throw new UserError(whyIneligible(sentence, type)!);
  return injection.noisy;
}

async function attack(analyzer: SentenceAnalyzer, flags: Flags): Promise<string> {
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

async function analyze(flags: Flags): Promise<void> {
  const { clean, error, seed, mask, maskBoth, control, asPublished = false } = flags;
  if (flags.noisy === undefined && !error) throw new UserError("Give --noisy TEXT, or --error TYPE to inject one.");
  checkAttackFlags({ ...flags, error: error && [error] });
  const analyzer = new SentenceAnalyzer(await openFromFlags(flags));
  const noisy =
    flags.noisy ?? (error && isSearched(error) ? await attack(analyzer, flags) : inject(analyzer, clean, error!, seed));
  const analysis = await analyzer.analyze({ clean, noisy, mask, maskBoth, control });
  analysis.hints.push(...(await otherLanguageHint(clean, analysis.model.source)));
  if (flags.python) process.stdout.write(await scriptFor(analysis));
  else console.log(flags.json ? JSON.stringify(analysis) : analysisReport(showAnalysis(analysis, asPublished)));
}

async function scriptFor(analysis: Analysis): Promise<string> {
  const models = new ModelFolder();
  const { id } = analysis.model;
  const { model } = splitVariantId(id);
  const { checkpoint, revision } = await models.anyManifest(model);
  const folder = id === model ? undefined : (await folderOfVariant(models, id)).path;
  return pythonScript(analysis, (await folderOf(models, model)) ?? checkpoint, { baseRevision: revision, folder });
}

export function analyzeCommand(): Command {
  const command = new Command("analyze")
    .description("show how the encoder notices and repairs the errors of one sentence")
    .requiredOption("--clean <text>", "the correct sentence")
    .option("--noisy <text>", "the sentence with errors")
    .addOption(
      new Option("--error <type>", "inject an error in place of --noisy").choices(PROBE_TYPES).conflicts("noisy"),
    )
    .option("--seed <number>", "of the injected error", wholeNumber(0), 1)
    .option("--reference <text>", "the translation that MORPHEUS attacks (default: the model's own)")
    .addOption(beamsOption())
    .option("--control <word>", "a grammatical word for the first error's place, to compare the error with")
    .addOption(publishedOption())
    .option("--json", "print every number as JSON")
    .addOption(
      new Option("--python", "print a script that recomputes the numbers with transformers").conflicts("json"),
    );
  return withMeasureFlags(command).action(analyze);
}
