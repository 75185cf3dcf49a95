/** Aligns rows of text: the first column to the left, the rest to the right. */
export function table(rows: readonly (readonly string[])[]): string {
  const width = (text: string): number => [...text].length;
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => width(cells[column] ?? ""))));
  const pad = (text: string, column: number): string => {
    const space = " ".repeat(widths[column] - width(text));
    return column === 0 ? text + space : space + text;
  };
  return rows.map((cells) => `  ${cells.map(pad).join("  ")}`.trimEnd()).join("\n");
}
