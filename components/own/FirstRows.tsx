import type { JSX } from "react";
import { columnTitle, type Preview, type Role } from "../../lib/corpus/reading.ts";
import type { Assigned } from "../../lib/site/stores/column-roles.ts";

const ROLE_NAMES: Record<Role, string> = {
  clean: "Clean",
  noisy: "Noisy",
  type: "Error type",
  control: "Control",
  sentence: "Clean",
  source: "English",
  target: "French",
};

const INKS: Partial<Record<Role, string>> = { clean: "text-clean", noisy: "text-noisy" };

interface Props extends Preview {
  /** What a column can be used as. */
  roles: Role[];
  assigned: Assigned;
  onAssign(column: number, role: Role | undefined): void;
}

/** The start of a file, under a menu for each column. A file without columns has its sentence, or its pair. */
export function FirstRows({ offered, firstRows, roles, assigned, onAssign }: Props): JSX.Element {
  const used = offered.length > 0 ? assigned : roles.slice(0, firstRows[0]?.length);
  return (
    <div
      role="region"
      aria-label="The first rows"
      tabIndex={0}
      className="relative overflow-x-auto [scrollbar-width:thin]"
    >
      <table className="data-table [&_tbody_tr:last-child_td]:border-0">
        <thead>
          <tr>
            {used.map((role, column) => {
              const ink = role ? `font-semibold ${INKS[role] ?? "text-text"}` : "text-muted";
              const name = offered[column];
              return (
                <th key={column} scope="col" className="pl-0.5">
                  {name === undefined ? (
                    <span className={ink}>{ROLE_NAMES[role!]}</span>
                  ) : (
                    <span className="flex items-center gap-x-2 gap-y-1 whitespace-nowrap max-sm:flex-col max-sm:items-start">
                      <select
                        aria-label={`Use ${columnTitle(name)} as`}
                        value={role ?? ""}
                        onChange={({ target }) => onAssign(column, (target.value as Role) || undefined)}
                        className={`button px-1.5 ${ink}`}
                      >
                        <option value="">Not used</option>
                        {roles.map((option) => (
                          <option key={option} value={option}>
                            {ROLE_NAMES[option]}
                          </option>
                        ))}
                      </select>
                      {columnTitle(name)}
                    </span>
                  )}
                </th>
              );
            })}
          </tr>
        </thead>
        <tbody className="font-serif text-[14.5px] leading-snug">
          {firstRows.map((row, index) => (
            <tr key={index} className="align-top">
              {used.map((role, column) => (
                <td key={column} className={`py-1 pl-0.5 ${role ? "" : "text-muted"}`}>
                  <span className="line-clamp-2 [overflow-wrap:anywhere]">{row[column]}</span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
