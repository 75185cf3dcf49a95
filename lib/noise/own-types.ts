import { sum } from "../base/arrays.ts";
import { UserError } from "../base/errors.ts";
import { quoted, shortened } from "../base/format.ts";
import { groupBy } from "../base/group-by.ts";
import type { UsableEntry } from "../corpus/entry.ts";
import { inTypeOrder, isOurs, lettersOf, PROBE_TYPES, typeNamed } from "./error-types.ts";
import { labelOf } from "./pair-errors.ts";

const LISTED_NAMES = 20;

/** The corpus's own name for each of an entry's errors. */
export function namedTypes(entry: UsableEntry): string[] {
  return entry.kind === "pair" ? (entry.edits ?? [entry]).flatMap((edit) => labelOf(edit) || []) : [];
}

/** One spelling of each name, the commonest, with the commonest names first. Letter case makes no other type. */
export function distinctNames(counts: ReadonlyMap<string, number>): string[] {
  const byCount = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
  const total = (spellings: string[]): number => sum(spellings.map((name) => counts.get(name)!));
  const names = [...groupBy(byCount, (name) => name.toLowerCase()).values()];
  return names.sort((a, b) => total(b) - total(a)).map(([commonest]) => commonest);
}

/** A name with commas in it comes from the command line in pieces. */
function rejoined(names: readonly string[], labels: readonly string[]): string[] {
  const piecesOf = (label: string): string[] => label.split(",").map((piece) => lettersOf(typeNamed(piece)));
  const given = names.map(lettersOf);
  const whole = labels.filter(
    (label) => label.includes(",") && piecesOf(label).every((piece) => given.includes(piece)),
  );
  return [...whole, ...names.filter((name) => !whole.flatMap(piecesOf).includes(lettersOf(name)))];
}

function ownType(name: string, corpus: string, labels: readonly string[]): string {
  const spelt = labels.filter((label) => label.toLowerCase() === name.normalize("NFC").toLowerCase());
  const alike = spelt.length > 0 ? spelt : labels.filter((label) => lettersOf(label) === lettersOf(name));
  const listed = (names: readonly string[]): string =>
    names
      .slice(0, LISTED_NAMES)
      .map((one) => (one.includes(",") ? quoted(one) : shortened(one, 60)))
      .join(", ") + (names.length > LISTED_NAMES ? ", …" : "");
  if (alike.length > 1)
    throw new UserError(`${corpus} spells the type ${quoted(name)} in several ways. Name one of: ${listed(alike)}.`);
  if (alike.length === 0) {
    const theirs = labels.length > 0 ? `Its own are: ${listed(labels)}.` : "It names none of its own.";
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
  return inTypeOrder(
    rejoined(names.map(typeNamed), labels).map((name) => (isOurs(name) ? name : ownType(name, corpus, labels))),
  );
}
