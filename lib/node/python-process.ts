import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { UserError } from "../base/errors.ts";
import { pythonFailure } from "./python.ts";
import { tether } from "./tether.ts";

const KEPT_LOG_CHARACTERS = 4000;

/** A program that keeps its model loaded, and answers each line of JSON with one. */
export interface PythonProcess {
  ask(request: unknown): Promise<unknown>;
  close(): void;
}

/** `remedy` is told if the program cannot start or lacks a package. */
export function startProcess(
  [program, ...args]: string[],
  remedy: string,
  env?: Partial<NodeJS.ProcessEnv>,
): PythonProcess {
  // In a group of its own, it outlives a Ctrl-C that leaves us work to finish. It ends when its input does.
  const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true, windowsHide: true });
  tether(child, { group: true });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (log = (log + text).slice(-KEPT_LOG_CHARACTERS)));
  // A Python that lacks a package leaves before it reads; its own message says more than the broken pipe.
  child.stdin.on("error", () => undefined);
  const failure = new Promise<UserError>((resolve) => {
    child.on("error", (cause) => resolve(new UserError(`Cannot start ${program}. ${remedy}`, { cause })));
    child.on("close", () => resolve(pythonFailure(program, log, remedy)));
  });
  const replies = createInterface(child.stdout)[Symbol.asyncIterator]();
  return {
    async ask(request) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const reply = await Promise.race([replies.next(), failure]);
      if (reply instanceof UserError || reply.done) throw await failure;
      return JSON.parse(reply.value);
    },
    close: () => void child.stdin.end(),
  };
}
