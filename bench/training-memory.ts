import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { pythonEnvironment, usualPython } from "../lib/node/python.ts";

/** The peak memory of a Python process that runs `code`, in megabytes. */
export async function pythonPeak(code: string, flags: readonly string[]): Promise<number> {
  const script = `import resource, sys; ${code}; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)`;
  const { stdout } = await promisify(execFile)(usualPython(), ["-c", script, ...flags], { env: pythonEnvironment() });
  return Number(stdout.trim().split("\n").at(-1)) / 1024;
}

export function trainingPeak(module: string, flags: readonly string[]): Promise<number> {
  return pythonPeak(`from errata_training.${module} import main; main()`, flags);
}
