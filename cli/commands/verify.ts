import { Command, Option } from "commander";
import { mean } from "../../lib/base/arrays.ts";
import { UserError } from "../../lib/base/errors.ts";
import { percent } from "../../lib/base/format.ts";
import { PRECISIONS } from "../../lib/model/pack/manifest.ts";
import { variantId } from "../../lib/model/pack/variant.ts";
import {
  SURPRISAL_TOLERANCE,
  TOLERANCE,
  type Verification,
  verifyModel,
  type VerifyOptions,
} from "../../lib/sentence/node/verify.ts";
import type { Differences } from "../../lib/sentence/reference.ts";
import { showProgress } from "../shared/progress.ts";
import { table } from "../shared/table.ts";

const MEASURES: (keyof Differences)[] = ["states", "sweep", "attention", "distance", "influence", "robustness"];

function rowOf({ precision, comparisons }: Verification, measures: (keyof Differences)[]): string[] {
  const differences = comparisons.flatMap((comparison) => comparison.differences ?? []);
  if (differences.length < comparisons.length) return [precision, "differ"];
  const worst = measures.map((measure) => Math.max(...differences.map((each) => each[measure]!)).toExponential(1));
  return [precision, "same", ...worst, percent(mean(comparisons.map(({ sameHeads }) => sameHeads)))];
}

function whyFailed({ precision, comparisons }: Verification): string {
  if (comparisons.some(({ differences }) => !differences)) {
    return "transformers gives other ids. Check that the checkpoint's tokenizer files belong together.";
  }
  const remedy =
    precision === "int8"
      ? "Run errata add again, which measures the pack, or use --precision fp32."
      : "Do not rely on its numbers.";
  const judgesSurprisal = comparisons[0].differences!.surprisal !== undefined;
  const bound = `${TOLERANCE[precision]}${judgesSurprisal ? `, or ${SURPRISAL_TOLERANCE[precision]} nats in a surprisal` : ""}`;
  return `The ${precision} pack differs from PyTorch by more than ${bound}. ${remedy}`;
}

async function verify(model: string, flags: VerifyOptions & { variant?: string; json?: boolean }): Promise<void> {
  const id = variantId(model, flags.variant);
  const results = await verifyModel(id, { ...flags, onProgress: showProgress });
  const predicts = results[0].comparisons.some(({ differences }) => differences?.surprisal !== undefined);
  const measures = predicts ? [...MEASURES, "surprisal" as const] : MEASURES;
  const header = ["largest difference", "ids", ...measures, "same Robustness Head"];
  console.log(
    flags.json ? JSON.stringify(results) : table([header, ...results.map((result) => rowOf(result, measures))]),
  );
  const failed = results.filter(({ passed }) => !passed);
  if (failed.length > 0) throw new UserError([...new Set(failed.map(whyFailed))].join("\n"));
  if (!flags.json) console.log(`\n${id} agrees with PyTorch.`);
}

export function verifyCommand(): Command {
  return new Command("verify")
    .description("compare a model's numbers with PyTorch's; needs Python with torch and transformers")
    .argument("<model>", "a model's id")
    .option("--variant <name>", "a fine-tuned variant of it; an adapter needs peft")
    .addOption(new Option("--precision <precision>", "the pack (default: each that it has)").choices(PRECISIONS))
    .option("--source <language>", "the language to read (default: English, if the model has it)")
    .option("--target <language>", "the language to translate into (default: the model's first)")
    .option("--checkpoint <folder>", "the checkpoint (default: the one that the model was added from)")
    .option("--python <path>", "the Python to run (default: that of training/, or else python3)")
    .option("--json", "print every difference as JSON")
    .action(verify);
}
