import { Command } from "commander";
import { SentenceAnalyzer } from "../../../lib/sentence/analyzer.ts";
import { showAnalysis } from "../../../lib/sentence/shown.ts";
import { otherLanguageHint } from "../../../lib/text/identify-language.ts";
import { checkAblation, type MeasureFlags, openFromFlags, withMeasureFlags } from "../../shared/options.ts";
import { checkPairFlags, noisyOf, type PairFlags, scriptFor, withPairFlags } from "../../shared/pair.ts";
import { type PublishedFlag, publishedOption } from "../../shared/published.ts";
import { analysisReport } from "./report.ts";

interface Flags extends PairFlags, MeasureFlags, PublishedFlag {}

async function analyze(flags: Flags): Promise<void> {
  const { clean, mask, ablation, maskBoth, control, asPublished = false } = flags;
  checkPairFlags(flags);
  checkAblation(flags);
  const analyzer = new SentenceAnalyzer(await openFromFlags(flags));
  const analysis = await analyzer.analyze({
    clean,
    noisy: await noisyOf(analyzer, flags),
    mask,
    ablation,
    maskBoth,
    control,
  });
  analysis.hints.push(...(await otherLanguageHint(clean, analysis.model.source)));
  if (flags.python) process.stdout.write(await scriptFor(analysis));
  else console.log(flags.json ? JSON.stringify(analysis) : analysisReport(showAnalysis(analysis, asPublished)));
}

export function analyzeCommand(): Command {
  const command = new Command("analyze").description(
    "show how the encoder notices and repairs the errors of one sentence",
  );
  return withMeasureFlags(withPairFlags(command).addOption(publishedOption())).action(analyze);
}
