import { card } from "../../ui/layout.js";
import { table } from "../../ui/table.js";

/** A table that a benchmark adds, with the cells that reports have. @param {import("../../data/types.js").Table} given */
export function benchmarkTable({ title, note, columns, rows }) {
  const shown = columns.map(({ name, figure }, index) => ({
    name,
    kind: figure ? "figure" : "words",
    cell: (/** @type {string[]} */ row) => row[index],
  }));
  return card(
    title,
    table(rows, (row) => JSON.stringify(row), shown),
    note,
  );
}
