import { UserError } from "../base/errors.ts";
import type { Preview, Role } from "./reading.ts";

/** The option that gets past a refusal: `columns`, `format: "text"`, or `anyLanguage`. */
export type Remedy = "columns" | "text" | "anyLanguage";

/** What the user has to choose from. */
export interface Choice extends Preview {
  /** The `columns` option takes one of `offered` for each of these, in order. */
  roles: Role[];
}

/** A refusal that an option can lift. Its message names no flag: the command line adds one, and a page a control. */
export class ReadingError extends UserError {
  constructor(
    message: string,
    readonly remedies: Remedy[],
  ) {
    super(message);
  }
}

/** A guess would decide the result, and is not sure. */
export class ChoiceNeeded extends ReadingError {
  constructor(
    message: string,
    readonly choice: Choice,
    remedies: Remedy[] = ["columns"],
  ) {
    super(message, remedies);
  }
}

/** A refusal as plain data, since an error loses its fields when it leaves a Worker. */
export interface ReadingProblem {
  message: string;
  remedies: Remedy[];
  /** Null unless columns are to be chosen. */
  choice: Choice | null;
}

/** Null for an error that is not the user's to mend. */
export function readingProblem(error: unknown): ReadingProblem | null {
  if (!(error instanceof UserError)) return null;
  return {
    message: error.message,
    remedies: error instanceof ReadingError ? error.remedies : [],
    choice: error instanceof ChoiceNeeded ? error.choice : null,
  };
}
