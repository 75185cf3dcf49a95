import { groupsOf } from "../../groups.ts";
import type { ErrorRow } from "../row.ts";
import type { ExplorerRow, Form } from "./file.ts";
import type { Attended, Certainty } from "./selection.ts";

/** A row, with all that filters it but its `Numbers`. */
export interface Entry extends Pick<ErrorRow, "kind" | "replacement"> {
  /** Its place among the study's rows, from 0. */
  index: number;
  /** Our group, and the corpus's own if it names another. */
  groups: string[];
  certainty: Certainty;
  subwords: number;
  /** What a search looks through. */
  text: string;
  /** The `cellKey` of each, in one string. */
  attended: Record<Form, string>;
  /** What is left is what a table shows. */
  row: ErrorRow;
}

export function searchable(text: string): string {
  return text.normalize("NFC").toLowerCase().replaceAll("’", "'");
}

export function cellKey({ layer, column }: Attended): string {
  return `(${layer} ${column})`;
}

export function entryOf(row: ExplorerRow, index: number): Entry {
  const { kind, type, corpusType, replacement, sure, noisySubwords, clean, noisy, standardised, published } = row;
  const named = groupsOf(kind, type as Parameters<typeof groupsOf>[1], corpusType ?? undefined).slice(1);
  const cellsOf = ({ explored }: ExplorerRow[Form]): string =>
    explored.attended
      .flatMap((columns, layer) => columns.map((column) => cellKey({ layer: layer + 1, column })))
      .join("");
  const shown = ({ distance, control, robustnessHeads }: ExplorerRow[Form]): ErrorRow[Form] => ({
    distance,
    control,
    robustnessHeads,
  });
  return {
    index,
    kind,
    replacement,
    groups: [type, ...named.map(({ name }) => name)],
    certainty: sure ? "sure" : "possible",
    subwords: noisySubwords,
    text: searchable(`${noisy}\n${clean}`),
    attended: { standardised: cellsOf(standardised), published: cellsOf(published) },
    row: { ...row, standardised: shown(standardised), published: shown(published) },
  };
}
