import { type Alignment, getBorderCharacters, table } from "table";
import { printable } from "./output.js";

/** One line for each row, with two spaces between the columns. The default alignment is left. */
export function inColumns(rows: string[][], alignments: readonly Alignment[] = []): string[] {
  const text = table(
    rows.map((row) => row.map(printable)),
    {
      border: getBorderCharacters("void"),
      drawHorizontalLine: () => false,
      columnDefault: { paddingLeft: 0, paddingRight: 2 },
      columns: alignments.map((alignment) => ({ alignment })),
    },
  );
  return text.split("\n", rows.length).map((line) => line.trimEnd());
}
