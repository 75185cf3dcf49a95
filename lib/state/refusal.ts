import { messageOf } from "../errors.ts";

/** Why a dropped file is not shown, and what the user can do about it with a click. */
export interface Refusal {
  message: string;
  remedy?: { label: string; run(): void };
}

/** Only a fault of the file is sure to come back. Errors cross from a Worker by name, not by class. */
export function refusalOf(error: unknown, retry: () => void): Refusal {
  const message = messageOf(error).replace("--format", "the Format menu");
  return (error as Error).name === "UserError" ? { message } : { message, remedy: { label: "Try again", run: retry } };
}
