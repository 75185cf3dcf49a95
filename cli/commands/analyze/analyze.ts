import { Command } from "commander";
import { SentenceAnalyzer } from "../../../lib/sentence/analyzer.ts";
import { showAnalysis } from "../../../lib/sentence/shown.ts";
import { otherLanguageHint } from "../../../lib/text/identify-language.ts";
import {
  checkAblation,
  type MeasureFlags,
  openFromFlags,
  wholeNumber,
  withMeasureFlags,
} from "../../shared/options.ts";
import { checkPairFlags, noisyOf, type PairFlags, scriptFor, withPairFlags } from "../../shared/pair.ts";
import { type PublishedFlag, publishedOption } from "../../shared/published.ts";
import { analysisReport } from "./report.ts";

interface Flags extends PairFlags, MeasureFlags, PublishedFlag {
  after?: number;
}

async function analyze(flags: Flags): Promise<void> {
  const { clean, mask, ablation, maskBoth, control, after, asPublished = false } = flags;
  checkPairFlags(flags);
  checkAblation(flags);
  const analyzer = new SentenceAnalyzer(await openFromFlags(flags));
  const request = { clean, noisy: await noisyOf(analyzer, flags), mask, ablation, maskBoth, control, after };
  const analysis = await analyzer.analyze(request);
  analysis.hints.push(...(await otherLanguageHint(clean, analysis.model.source)));
  if (flags.python) return void process.stdout.write(await scriptFor(analysis));
  const continuations = analysis.surprisal && (await analyzer.continue(request));
  console.log(
    flags.json
      ? JSON.stringify({ ...analysis, continuations })
      : analysisReport(showAnalysis(analysis, asPublished), continuations),
  );
}

export function analyzeCommand(): Command {
  const command = new Command("analyze").description("show how a model notices and repairs the errors of one sentence");
  return withMeasureFlags(
    withPairFlags(command)
      .option("--after <n>", "read the nth word after each error, in place of the error", wholeNumber(0))
      .addOption(publishedOption()),
  ).action(analyze);
}
