import { createReadStream } from "node:fs";
import { Command } from "commander";
import { counted } from "../../../lib/base/format.ts";
import { obtain } from "../../../lib/corpus/node/corpora.ts";
import { publicFile } from "../../../lib/corpus/public-files.ts";
import { DEFAULT_ENCODER } from "../../../lib/divergence/tagger/default-encoder.ts";
import { evaluate, type HeldOut } from "../../../lib/divergence/tagger/evaluate.ts";
import {
  type DivergenceOptions,
  openDivergenceTagger,
  openSimilarity,
} from "../../../lib/divergence/tagger/node/open.ts";
import { readRefresd } from "../../../lib/divergence/tagger/refresd.ts";
import { showProgress } from "../../shared/progress.ts";
import { table } from "../../shared/table.ts";
import { withEncoderFlag, withTaggerFlags } from "./judging.ts";

/** Of Divergent mBERT, on all of REFreSD. */
const PAPER_F1 = 84;

const points = (share: number): string => (100 * share).toFixed(1);

function row(name: string, { weighted, positive, majority, threshold }: HeldOut): string[] {
  return [name, points(weighted), points(positive), points(majority), threshold.toFixed(3)];
}

async function run({ json, ...flags }: DivergenceOptions & { json?: boolean }): Promise<void> {
  const path = await obtain(publicFile("refresd/REFreSD_rationale"), showProgress);
  const labelled = await readRefresd(createReadStream(path), path);
  const options = { encoder: DEFAULT_ENCODER.repository, ...flags, onProgress: showProgress };
  const { logits, manifest } = await openDivergenceTagger(options);
  const found = await evaluate(labelled, { logits, similarity: await openSimilarity(options) }, showProgress);
  if (json) return console.log(JSON.stringify(found));

  const { pairs, words, similarity } = found;
  const own = manifest.tagger.thresholds;
  console.log(`REFreSD's odd rows: ${counted(pairs.count, "pair")}, ${counted(words.count, "word")}.`);
  console.log(
    table([
      ["", "weighted F1", "F1 of divergent", "one label for all", "threshold"],
      row("pairs, by the tagger", pairs),
      row("pairs, by cosine", similarity),
      ["pairs, in the paper (all rows)", String(PAPER_F1)],
      row("words, by the tagger", words),
    ]),
  );
  console.log(`Each threshold is the best on the even rows. The cosine is of ${options.encoder}.`);
  console.log(`The tagger's own thresholds are ${own.pair.toFixed(3)} for pairs and ${own.word.toFixed(3)} for words.`);
}

export function evaluateCommand(): Command {
  const command = new Command("evaluate")
    .description("score a tagger on REFreSD, beside sentence-embedding similarity")
    .option("--json", "print the scores as JSON");
  return withEncoderFlag(withTaggerFlags(command)).action(run);
}
