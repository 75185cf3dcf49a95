import type { Layout, Role } from "../../corpus/reading.ts";

/** What each column is used as, in the columns' order. */
export type Assigned = (Role | undefined)[];

/** In the order that the `columns` option takes. The first two are the pair. */
export const STUDY_ROLES: Role[] = ["clean", "noisy", "type", "control"];
export const SIDE_ROLES: Role[] = ["source", "target"];

/** Sentences alone are clean ones, so one role does for both. */
export function assignedIn({ offered, columns }: Pick<Layout, "offered" | "columns">): Assigned {
  return offered.map((name) => {
    const role = columns.find(({ column }) => column === name)?.role;
    return role === "sentence" ? "clean" : role;
  });
}

/** A column that had this role takes the other's old one, so choosing swaps. */
export function assign(assigned: Assigned, column: number, role: Role | undefined): Assigned {
  return assigned.map((held, index) => (index === column ? role : role && held === role ? assigned[column] : held));
}

/** The `columns` option, or nothing while a column that is needed has not been chosen. */
export function columnsOf(
  assigned: Assigned,
  offered: string[],
  roles: Role[],
  mayBeAlone: boolean,
): string[] | undefined {
  const [first, ...rest] = roles.map((role) => offered[assigned.indexOf(role)] ?? "");
  if (first && rest[0]) return [first, ...rest];
  return first && mayBeAlone && !rest.some(Boolean) ? [first] : undefined;
}
