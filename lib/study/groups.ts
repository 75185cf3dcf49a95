import { PROBE_TYPES, type ProbeType, typeTitle } from "../noise/error-types.ts";
import type { Study, StudyResult } from "./study-file.ts";

/** A set of error words that a study reports on. */
export interface Group extends Pick<StudyResult, "kind" | "origin"> {
  name: string;
}

/** Any word that is missing, extra or moved is in the group of that kind, though the type may cover fewer. */
const BY_KIND = { missing: "missing", extra: "extra", moved: "order" } as const;
const UNREPLACED: readonly string[] = Object.values(BY_KIND);

/** In the order in which they are shown. */
export const OUR_GROUPS: readonly string[] = [
  ...PROBE_TYPES.filter((type) => !UNREPLACED.includes(type)),
  "other",
  ...PROBE_TYPES.filter((type) => UNREPLACED.includes(type)),
];

/** As in "noun number errors". The corpus's own types keep their names. */
export function groupTitle(name: string): string {
  return name === "other" ? "other replacement" : typeTitle(name);
}

/** Safe for any name, such as one from a link. */
export function resultOf({ results }: Pick<Study, "results">, name: string): StudyResult | undefined {
  return Object.hasOwn(results, name) ? results[name] : undefined;
}

/** ERRANT starts the names of missing and unnecessary words' types with M: and U:. */
function impliedKind(label: string): Group["kind"] {
  if (label.endsWith(":WO")) return "moved";
  return label.startsWith("M:") ? "missing" : label.startsWith("U:") ? "extra" : "replaced";
}

const KIND_SUFFIX = / \((replaced|missing|extra|moved)\)$/;

/** Names that would be taken for another group's, or that an object treats as special. */
function needsSuffix(label: string): boolean {
  return OUR_GROUPS.includes(label) || label in Object.prototype || /^\d+$/.test(label) || KIND_SUFFIX.test(label);
}

/** Our group for an error word, and the corpus's own if it names another. Kinds are never pooled. */
export function groupsOf(kind: Group["kind"], type: ProbeType | "other", label?: string): Group[] {
  const ours: Group = { name: kind === "replaced" ? type : BY_KIND[kind], kind, origin: "errata" };
  if (label === undefined || label === ours.name) return [ours];
  const name = kind === impliedKind(label) && !needsSuffix(label) ? label : `${label} (${kind})`;
  return [ours, { name, kind, origin: "corpus" }];
}

/** The type whose probes are a group's own, if it can have any. */
export function typeOfGroup({ name, origin }: Pick<Group, "name" | "origin">): string | null {
  if (origin === "errata") return name;
  const label = name.replace(KIND_SUFFIX, "");
  return OUR_GROUPS.includes(label) || label in Object.prototype ? null : label;
}
