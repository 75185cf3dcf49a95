import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { packagePath } from "../lib/node/home.ts";
import { usualPython } from "../lib/node/python.ts";

export interface PythonPeer {
  ask(request: unknown): Promise<unknown>;
  close(): void;
}

/** Keeps a module of training/ running, so that it can take turns. It reads `setup`, then answers a line with a line. */
export function startPython(module: string, setup: unknown): PythonPeer {
  const child = spawn(usualPython(), ["-m", `errata_training.${module}`], {
    env: { ...process.env, PYTHONPATH: packagePath("training"), HF_HUB_DISABLE_PROGRESS_BARS: "1" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (message: unknown): boolean => child.stdin.write(`${JSON.stringify(message)}\n`);
  send(setup);
  return {
    async ask(request) {
      send(request);
      const reply = await replies.next();
      if (reply.done) throw new Error(`${module} ended early. Run \`uv sync\` in training/.`);
      return JSON.parse(reply.value);
    },
    close: () => void child.stdin.end(),
  };
}
