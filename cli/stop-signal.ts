import { constants } from "node:os";
import { endProgress } from "./progress.ts";

/** Set once a command has work to save before it ends. */
let controller: AbortController | null = null;

/**
 * Handles Ctrl-C, and a scheduler's time limit. Exiting, unlike dying, removes temporary files and locks. The listeners
 * stay, because npx passes one Ctrl-C on a second time.
 */
export function listenForStop(): void {
  for (const name of ["SIGINT", "SIGTERM"] as const) {
    process.on(name, () => (controller ? controller.abort(name) : process.exit(exitCodeOf({ reason: name }))));
  }
}

/** From here on, a stop aborts this signal in place of ending the process. */
export function stopSignal(): AbortSignal {
  return (controller = new AbortController()).signal;
}

/** What a shell reports of a process that the signal ended. */
export function exitCodeOf({ reason }: Pick<AbortSignal, "reason">): number {
  return 128 + constants.signals[reason as NodeJS.Signals];
}

/** An empty result must not take the place of an earlier one. */
export function stoppedEarly(signal: AbortSignal): void {
  endProgress();
  console.error("Stopped before any sentence was measured. Nothing was written.");
  process.exitCode = exitCodeOf(signal);
}
