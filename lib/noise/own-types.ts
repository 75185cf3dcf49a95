import { UserError } from "../base/errors.ts";
import { quoted, shortened } from "../base/format.ts";
import type { UsableEntry } from "../corpus/entry.ts";
import { inTypeOrder, isOurs, lettersOf, PROBE_TYPES, typeNamed } from "./error-types.ts";
import { labelOf } from "./pair-errors.ts";

const LISTED_NAMES = 20;

/** The corpus's own name for each of an entry's errors. */
export function namedTypes(entry: UsableEntry): string[] {
  return entry.kind === "pair" ? (entry.edits ?? [entry]).flatMap((edit) => labelOf(edit) || []) : [];
}

function ownType(name: string, corpus: string, labels: readonly string[]): string {
  const spelt = name.normalize("NFC");
  const alike = labels.includes(spelt) ? [spelt] : labels.filter((label) => lettersOf(label) === lettersOf(name));
  const listed = (names: readonly string[]): string =>
    names
      .slice(0, LISTED_NAMES)
      .map((one) => shortened(one, 60))
      .join(", ") + (names.length > LISTED_NAMES ? ", …" : "");
  if (alike.length > 1)
    throw new UserError(`${corpus} spells the type ${quoted(name)} in several ways. Name one of: ${listed(alike)}.`);
  if (alike.length === 0) {
    const own = labels.filter((label) => !isOurs(label));
    const theirs = own.length > 0 ? `Its own are: ${listed(own)}.` : "It names none of its own.";
    throw new UserError(
      `${corpus} has no error type ${quoted(name)}. ${theirs} Errata's are: ${PROBE_TYPES.join(", ")}.`,
    );
  }
  // Types are the keys of objects, here and in every file that we write.
  if (alike[0] in Object.prototype)
    throw new UserError(`A type cannot be called ${quoted(name)}. Rename it in ${corpus}.`);
  return alike[0];
}

/** The types that a user named, as we or the corpus spell them. Throws a UserError for a name that neither has. */
export function resolveTypes(names: readonly string[], corpus: string, labels: readonly string[]): string[] {
  return inTypeOrder(names.map(typeNamed).map((name) => (isOurs(name) ? name : ownType(name, corpus, labels))));
}
