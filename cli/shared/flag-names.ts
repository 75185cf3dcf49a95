import { theOption } from "../../lib/base/errors.ts";

/** Where a flag is not named as the library's option is. */
const FLAGS = new Map([["errors", "error"]]);

/** Turns the options that a message of the library names into flags. */
export function withFlagNames(message: string, flags = FLAGS): string {
  return message.replace(new RegExp(theOption("(\\w+)"), "g"), (_, name: string) => `--${flags.get(name) ?? name}`);
}
