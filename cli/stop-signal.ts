import { constants } from "node:os";

/** Ctrl-C, or a scheduler's time limit. The listeners stay, because npx passes one Ctrl-C on a second time. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"] as const) process.on(name, () => controller.abort(name));
  return controller.signal;
}

/** What a shell reports of a process that the signal ended. */
export function exitCodeOf({ reason }: AbortSignal): number {
  return 128 + constants.signals[reason as NodeJS.Signals];
}
