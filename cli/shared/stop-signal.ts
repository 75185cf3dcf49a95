import { closeSync } from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { endProgress } from "./progress.ts";

export const HOW_TO_GO_ON = "Run the same command to go on.";

/** Set once a command has work to save before it ends. */
let controller: AbortController | null = null;

/**
 * Handles Ctrl-C, a scheduler's time limit and a closed terminal. Exiting, unlike dying, removes temporary files and
 * locks. The listeners stay, because npx passes one Ctrl-C on a second time.
 */
export function listenForStop(): void {
  // Node aborts at its exit if it cannot reset a terminal that has closed. It leaves a closed descriptor alone.
  const terminals = [0, 1, 2].filter((descriptor) => isatty(descriptor));
  process.once("SIGHUP", () => process.on("exit", () => terminals.forEach((descriptor) => closeSync(descriptor))));
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(name, () => (controller ? controller.abort(name) : process.exit(exitCodeOf({ reason: name }))));
  }
  // A write past `ulimit -f` should fail with a message. With no listener of ours, the lock library's would kill us.
  process.on("SIGXFSZ", () => undefined);
}

/** From here on, a stop aborts this signal in place of ending the process. */
export function stopSignal(): AbortSignal {
  return (controller = new AbortController()).signal;
}

/** What a shell reports of a process that the signal ended. */
function exitCodeOf({ reason }: Pick<AbortSignal, "reason">): number {
  return 128 + constants.signals[reason as NodeJS.Signals];
}

/** Ends a command that the signal stopped. `where` is as in "after 3 of 10 sentences". */
export function reportStop(signal: AbortSignal, where: string): void {
  endProgress();
  console.error(`Stopped ${where}. ${HOW_TO_GO_ON}`);
  process.exitCode = exitCodeOf(signal);
}

/** An empty result must not take the place of an earlier one. */
export function stoppedEarly(signal: AbortSignal): void {
  reportStop(signal, "before any sentence was measured, so no study was written");
}
