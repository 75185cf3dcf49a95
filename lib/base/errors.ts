/** A fault that the user can mend. Its message names the cause and is shown as it is, with no stack trace. */
export class UserError extends Error {
  override readonly name: string = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Names an option in a message. The command line shows it as its own flag. */
export function theOption(name: string): string {
  return `the option "${name}"`;
}

/** For work that can be done without. Only a fault of our own is thrown. */
export async function ifPossible(work: () => Promise<unknown>): Promise<void> {
  await work().catch((error: unknown) => (error instanceof UserError ? undefined : Promise.reject(error)));
}
