import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { theOption, UserError } from "../base/errors.ts";
import { pythonEnvironment, pythonFailure, usualPython } from "./python.ts";
import { tether } from "./tether.ts";

const REMEDY = `Run uv sync in training/, or name a Python that has its packages with ${theOption("python")}.`;

export interface Launch {
  python?: string;
  /** Starts it by `accelerate launch`, with this configuration file or the user's default one. */
  accelerate?: string | boolean;
}

async function statusOf(child: ChildProcess, group = false): Promise<unknown> {
  tether(child, { group });
  const [status] = await once(child, "close").catch((cause: unknown) =>
    Promise.reject(new UserError(`Cannot start ${child.spawnfile}. ${REMEDY}`, { cause })),
  );
  return status;
}

/** Runs a module of training/ that only reads flags, to find a mistyped one or a missing package before any work. */
export async function checkFlags(
  module: string,
  flags: readonly string[],
  { python = usualPython() }: Launch = {},
): Promise<void> {
  const child = spawn(python, ["-m", `errata_training.${module}`, ...flags], {
    env: pythonEnvironment(),
    stdio: ["ignore", "ignore", "pipe"],
  });
  const [status, log] = await Promise.all([statusOf(child), text(child.stderr)]);
  if (status === 0) return;
  const refusal = /\berror: (.*)\s*$/.exec(log);
  throw refusal ? new UserError(`In the flags after --: ${refusal[1]}`) : pythonFailure(python, log, REMEDY);
}

/** Runs a training command of training/, which prints to standard error. */
export async function runTraining(
  module: string,
  flags: readonly string[],
  { python = usualPython(), accelerate }: Launch = {},
): Promise<void> {
  const config = typeof accelerate === "string" ? ["--config_file", accelerate] : [];
  const launcher = accelerate ? ["-m", "accelerate.commands.launch", "--quiet", ...config] : [];
  // The launcher starts Pythons of its own, which can be ended only as a group.
  const detached = Boolean(accelerate) && process.platform !== "win32";
  const child = spawn(python, [...launcher, "-m", `errata_training.${module}`, ...flags], {
    env: pythonEnvironment(),
    stdio: ["ignore", "ignore", "inherit"],
    detached,
  });
  if ((await statusOf(child, detached)) !== 0) {
    throw new UserError(`The training stopped; its own message is above. If a package is missing: ${REMEDY}`);
  }
}
