import { spawn } from "node:child_process";
import { once } from "node:events";
import { UserError } from "../errors.ts";
import { pythonEnvironment, usualPython } from "./python.ts";

const REMEDY = "Run uv sync in training/, or name a Python that has its packages with --python.";

export interface Launch {
  python?: string;
  /** Starts it by `accelerate launch`, with this configuration file or the user's default one. */
  accelerate?: string | boolean;
}

/** Runs a training command of training/, which prints to standard error. */
export async function runTraining(
  module: string,
  flags: readonly string[],
  { python = usualPython(), accelerate }: Launch = {},
): Promise<void> {
  const config = typeof accelerate === "string" ? ["--config_file", accelerate] : [];
  const launcher = accelerate ? ["-m", "accelerate.commands.launch", "--quiet", ...config] : [];
  const child = spawn(python, [...launcher, "-m", `errata_training.${module}`, ...flags], {
    env: pythonEnvironment(),
    stdio: ["ignore", "ignore", "inherit"],
  });
  const stop = (): boolean => child.kill();
  process.on("exit", stop);
  const [status] = await once(child, "close")
    .catch((cause: unknown) => Promise.reject(new UserError(`Cannot start ${python}. ${REMEDY}`, { cause })))
    .finally(() => process.off("exit", stop));
  if (status !== 0) {
    throw new UserError(`The training stopped; its own message is above. If a package is missing: ${REMEDY}`);
  }
}
