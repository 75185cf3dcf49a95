import { Command } from "commander";
import { counted } from "../../../lib/base/format.ts";
import { withFlaws } from "../../../lib/divergence/filter/flaws.ts";
import { isDivergent, TAG_KEYS, writeTagLine } from "../../../lib/divergence/filter/tag-line.ts";
import { reasonAt, safeThreshold, verdictOf } from "../../../lib/divergence/filter/verdict.ts";
import { isFault, judgeCorpus } from "../../../lib/divergence/judge.ts";
import { type DivergenceOptions, openDivergenceTagger } from "../../../lib/divergence/tagger/node/open.ts";
import { after } from "../../../lib/node/line-file.ts";
import { jsonLinesKind } from "../../shared/outputs.ts";
import { showProgress } from "../../shared/progress.ts";
import { streamFile, type StreamFlags, withStreamFlags } from "../../shared/stream.ts";
import { type JudgingFlags, pairsToJudge, withPairArguments, withTaggerFlags, writeJudged } from "./judging.ts";

const TAGS = jsonLinesKind("an earlier file of tags", TAG_KEYS);

async function tag(
  first: string,
  second: string | undefined,
  flags: DivergenceOptions & JudgingFlags & StreamFlags,
): Promise<void> {
  const out = await streamFile(flags, TAGS, [first, second]);
  const corpus = await pairsToJudge(first, second, flags);
  const { tag, manifest } = await openDivergenceTagger({ ...flags, onProgress: showProgress });
  const threshold = safeThreshold(manifest.tagger.calibration);
  const counts = await writeJudged(corpus, out, {
    counts: ["faults", "divergent", "dropped"],
    async *outcomes(skipped) {
      for await (const chunk of judgeCorpus(withFlaws(tag, corpus.flawOf), after(skipped, corpus.pairs()))) {
        yield chunk.map(({ pair, outcome }) => {
          const written = { line: pair.line, texts: [writeTagLine(pair, outcome, threshold)] };
          if (isFault(outcome)) return { ...written, ...outcome, counts: ["faults"] };
          const dropped = reasonAt(verdictOf(outcome), threshold) ? (["dropped"] as const) : [];
          return { ...written, counts: isDivergent(outcome) ? ["divergent", ...dropped] : [] };
        });
      }
    },
    job: async () => ({ tag: manifest, anyLanguage: flags.anyLanguage }),
  });
  if (!counts) return;
  const [divergent, dropped] = [counts.divergent, counts.dropped].map((count) => count.toLocaleString("en"));
  const rest = counts.faults > 0 ? ` ${counted(counts.faults, "more pair")} could not be tagged.` : "";
  const tagged = counted(corpus.count - counts.faults, "pair");
  console.error(`Divergent: ${divergent} of ${tagged}, of which filter would drop ${dropped} by default.${rest}`);
}

export function tagCommand(): Command {
  const command = new Command("tag").description(
    "tag each pair and each word as equivalent or divergent, as JSON lines",
  );
  return withTaggerFlags(withStreamFlags(withPairArguments(command))).action(tag);
}
