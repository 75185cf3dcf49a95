import { ERROR_NAMES, PROBE_TYPES, type ProbeType } from "../noise/error-types.ts";
import type { Study, StudyResult } from "./study-file.ts";

/** A set of error words that a study reports on. */
export interface Group extends Pick<StudyResult, "kind" | "origin"> {
  name: string;
}

const TITLES = { ...ERROR_NAMES, other: "other replacement", missing: "missing word", extra: "extra word" };

/** In the order in which they are shown. */
export const OUR_GROUPS: readonly string[] = Object.keys(TITLES);

/** As in "noun number errors". The corpus's own types keep their names. */
export function groupTitle(name: string): string {
  return OUR_GROUPS.includes(name) ? TITLES[name as keyof typeof TITLES] : name;
}

export function isProbeType(name: string | undefined): name is ProbeType {
  return PROBE_TYPES.some((type) => type === name);
}

/** Safe for any name, such as one from a link. */
export function resultOf({ results }: Pick<Study, "results">, name: string): StudyResult | undefined {
  return Object.hasOwn(results, name) ? results[name] : undefined;
}

/** ERRANT starts the names of missing and unnecessary words' types with M: and U:. */
function impliedKind(label: string): Group["kind"] {
  return label.startsWith("M:") ? "missing" : label.startsWith("U:") ? "extra" : "replaced";
}

/** Names that would be taken for another group's, or that an object treats as special. */
function needsSuffix(label: string): boolean {
  return OUR_GROUPS.includes(label) || label in Object.prototype || /^\d+$| \((replaced|missing|extra)\)$/.test(label);
}

/** Our group for an error word, and the corpus's own if it names another. Kinds are never pooled. */
export function groupsOf(kind: Group["kind"], type: ProbeType | "other", label?: string): Group[] {
  const ours: Group = { name: kind === "replaced" ? type : kind, kind, origin: "errata" };
  if (label === undefined || label === ours.name) return [ours];
  const name = kind === impliedKind(label) && !needsSuffix(label) ? label : `${label} (${kind})`;
  return [ours, { name, kind, origin: "corpus" }];
}
