import { Command } from "commander";
import { tabulate } from "../../../lib/base/arrays.ts";
import { stateName } from "../../../lib/base/format.ts";
import { readWordLabels } from "../../../lib/corpus/formats/word-labels.ts";
import { findRealec, findSource } from "../../../lib/corpus/node/corpora.ts";
import { typeTitle } from "../../../lib/noise/error-types.ts";
import { type FlagCounts, scoreOnLabels } from "../../../lib/probes/word-labels.ts";
import { type ModelFlags, openFromFlags, withModelFlags } from "../../shared/options.ts";
import { showProgress, skipReporter } from "../../shared/progress.ts";
import { table } from "../../shared/table.ts";

function cellsOf({ words, flagged }: FlagCounts): string[] {
  return [String(words), ...flagged.map((count) => (words > 0 ? (count / words).toFixed(2) : "–"))];
}

async function test(name: string, flags: ModelFlags & { probes?: string }): Promise<void> {
  const file = await (name === "realec" ? findRealec(showProgress) : findSource(name, showProgress));
  const setup = await openFromFlags(flags);
  const report = skipReporter();
  const entries = readWordLabels(file, setup.tagger.language);
  const scores = await scoreOnLabels(setup, entries, (line, reason) => report(file.name, line, reason));
  const rows = scores.flatMap(({ type, wrong, right }) => [
    [`${type === null ? "any probe" : typeTitle(type)}, wrong words`, ...cellsOf(wrong)],
    ["  right words", ...cellsOf(right)],
  ]);
  const states = tabulate(setup.model.manifest.network.layers + 1, stateName);
  console.log(table([["share flagged", "words", ...states], ...rows]));
  console.log(
    "\nA probe is scored on every word that it reads, whatever is wrong with it. “Any probe” is of all words.",
  );
}

export function testCommand(): Command {
  const command = new Command("test")
    .description("score calibrated probes on text whose wrong words are marked, but not corrected")
    .argument("<file>", "a token, a tab and c or i on each line, as in MultiGED; or realec")
    .option("--probes <name>", "probes from `errata probe train` (default: the model's own)");
  return withModelFlags(command).action(test);
}
