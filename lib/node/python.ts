import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { text } from "node:stream/consumers";
import { theOption, UserError } from "../base/errors.ts";
import { parseJson } from "../base/parse.ts";
import { packagePath } from "./home.ts";
import { tether } from "./tether.ts";

const REMEDY = `Run pip install torch "transformers>=5" sentencepiece protobuf, or name another Python with ${theOption("python")}.`;

/** That of `uv sync` in training/, or else the one on the path. */
export function usualPython(): string {
  const onWindows = process.platform === "win32";
  const own = packagePath("training", ".venv", onWindows ? "Scripts/python.exe" : "bin/python");
  return existsSync(own) ? own : onWindows ? "python" : "python3";
}

/** Lets any Python import training/. */
export function pythonEnvironment(): NodeJS.ProcessEnv {
  return { ...process.env, PYTHONPATH: packagePath("training"), PYTHONSAFEPATH: "1" };
}

/** Runs a module of training/ that reads JSON and prints JSON. */
export async function askPython(module: string, request: unknown, python = usualPython()): Promise<unknown> {
  const child = spawn(python, ["-m", `errata_training.${module}`], {
    env: pythonEnvironment(),
  });
  tether(child);
  // A Python that lacks a package leaves before it reads; its own message says more than the broken pipe.
  child.stdin.on("error", () => undefined).end(JSON.stringify(request));
  const [output, log, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]).catch((error: unknown) => Promise.reject(new UserError(`Cannot start ${python}. ${REMEDY}`, { cause: error })));
  if (status === 0) return parseJson(Buffer.from(output), `The output of ${python}`);
  throw pythonFailure(python, log, REMEDY);
}

/** Words the log of a Python that ended badly. `remedy` is told if it lacks a package. */
export function pythonFailure(program: string, log: string, remedy: string): UserError {
  const missing = /(?:ModuleNotFoundError|ImportError): (.*)/.exec(log);
  if (missing) return new UserError(`${program} lacks a package (${missing[1]}). ${remedy}`);
  return new UserError(`${program} failed:\n${log.trim().split("\n").slice(-4).join("\n")}`);
}
