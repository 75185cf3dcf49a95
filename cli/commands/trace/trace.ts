import { Command, InvalidArgumentError, Option } from "commander";
import type { Masking } from "../../../lib/model/mask.ts";
import { GREEDY } from "../../../lib/model/translate/translating.ts";
import { SentenceAnalyzer } from "../../../lib/sentence/analyzer.ts";
import { showAnalysis } from "../../../lib/sentence/shown.ts";
import { otherLanguageHint } from "../../../lib/text/identify-language.ts";
import { formatPatch, parsePatch, type Patch } from "../../../lib/tracing/patch.ts";
import { TRACE_MAPS, type TraceMap } from "../../../lib/tracing/trace.ts";
import { Tracer } from "../../../lib/tracing/tracer.ts";
import { traceWhole } from "../../../lib/tracing/whole.ts";
import { namesAmong, openFromFlags, withMaskFlags, withModelFlags } from "../../shared/options.ts";
import { checkPairFlags, noisyOf, type PairFlags, scriptFor, withPairFlags } from "../../shared/pair.ts";
import { endProgress, showProgress } from "../../shared/progress.ts";
import { type PublishedFlag, publishedOption } from "../../shared/published.ts";
import { withTranslator } from "../../shared/translating.ts";
import { traceReport } from "./report.ts";

interface Flags extends PairFlags, Masking, PublishedFlag {
  maps?: TraceMap[];
  patch?: Patch;
}

async function trace(flags: Flags): Promise<void> {
  const { clean, mask, ablation, control, patch, python, asPublished = false } = flags;
  checkPairFlags(flags);
  const analyzer = new SentenceAnalyzer(await openFromFlags({ ...flags, probes: false }));
  const request = { clean, noisy: await noisyOf(analyzer, flags), mask, ablation, control };
  const analysis = await analyzer.analyze(request);
  const hints = [...analysis.hints, ...(await otherLanguageHint(clean, analysis.model.source))];
  const { translator } = await withTranslator(analyzer.setup, { checkpoint: flags.checkpoint, trace: true });
  const tracer = new Tracer(analyzer, translator);
  const patched = patch && { patch, text: (await tracer.translatePatched(request, patch, { beams: GREEDY })).text };
  const result = await traceWhole(tracer, request, { maps: python ? [] : flags.maps, onProgress: showProgress });
  endProgress();
  if (python) return void process.stdout.write(await scriptFor(analysis, result));
  const patchedTranslation = patched && { patch: formatPatch(patched.patch), text: patched.text };
  console.log(
    flags.json
      ? JSON.stringify({ ...result, patchedTranslation, hints })
      : traceReport(result, showAnalysis({ ...analysis, hints }, asPublished), patched),
  );
}

function patchOf(text: string): Patch {
  const patch = parsePatch(text);
  if (patch) return patch;
  throw new InvalidArgumentError(
    "Write state:word, as in 3:2, with states from 0 and words from 1; or a part, as in 3.5 or 3.ff.",
  );
}

export function traceCommand(): Command {
  const mapsOf = (text: string, earlier?: TraceMap[]): TraceMap[] =>
    text === "none" ? [] : namesAmong(TRACE_MAPS, "maps")(text, earlier);
  const command = withPairFlags(
    new Command("trace").description(
      "show what an error costs the translation or the next predictions, where it goes, and which heads protect it",
    ),
  )
    .addOption(
      new Option("--maps <names>", `which to compute: ${TRACE_MAPS.join(", ")}, or none (default: all)`)
        .argParser(mapsOf)
        .conflicts("python"),
    )
    .addOption(
      new Option("--patch <place>", "also translate with this patch: 3:2 is state 3 of word 2, and 3.5 a head")
        .argParser(patchOf)
        .conflicts("python"),
    )
    .addOption(publishedOption());
  return withModelFlags(withMaskFlags(command, "both sentences")).action(trace);
}
