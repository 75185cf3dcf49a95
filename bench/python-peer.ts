import { type PythonProcess, startProcess } from "../lib/node/python-process.ts";
import { pythonEnvironment, usualPython } from "../lib/node/python.ts";

/** Keeps a module of training/ running, so that it can take turns. It answers `setup` once its model is loaded. */
export async function startPython(module: string, setup: unknown): Promise<PythonProcess> {
  const command = [usualPython(), "-m", `errata_training.${module}`];
  const python = startProcess(command, "Run uv sync in training/.", pythonEnvironment());
  await python.ask(setup);
  return python;
}
