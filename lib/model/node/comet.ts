import { z } from "zod";
import { theOption } from "../../base/errors.ts";
import { parseWith } from "../../base/parse.ts";
import type { LearnedScorer } from "../../metrics/learned-scorer.ts";
import { packagePath } from "../../node/home.ts";
import { startProcess } from "../../node/python-process.ts";

export const DEFAULT_COMET = "Unbabel/wmt22-comet-da";

const REMEDY = `COMET needs uv, or a Python that has unbabel-comet, named with ${theOption("python")}.`;

export interface CometOptions {
  /** A hub id or a checkpoint's file. If left out, the paper's. */
  model?: string;
  /** If left out, uv makes an environment for it: COMET needs older libraries than the training does. */
  python?: string;
}

/** Loads the model before it resolves, so that a failure comes before any translation. Close it when done. */
export async function openComet(options: CometOptions = {}): Promise<LearnedScorer & { close(): void }> {
  const { model = DEFAULT_COMET, python } = options;
  const launcher = python ? [python] : ["uv", "run", "--quiet", "--script"];
  const { ask, close } = startProcess([...launcher, packagePath("training", "comet_scorer.py"), model], REMEDY, {
    PYTHONWARNINGS: "ignore",
  });
  const score: LearnedScorer["score"] = async (samples) =>
    parseWith(z.array(z.number()).length(samples.length), await ask(samples), "COMET's reply");
  await score([]);
  return { model, score, close };
}
