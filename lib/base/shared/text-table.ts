/** Rows of cells as aligned lines for a terminal. The first row is the header. */
export function textTable(
  rows: readonly (readonly string[])[],
  alignsRight: (column: number) => boolean = () => false,
): string {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const line = (row: readonly string[]): string =>
    row
      .map((cell, column) => cell[alignsRight(column) ? "padStart" : "padEnd"](widths[column] ?? 0))
      .join("  ");
  return rows.map((row) => line(row).trimEnd()).join("\n");
}
