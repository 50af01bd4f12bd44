export type Cell = string | number;

export function table(head: string[], rows: Cell[][]): string {
  const cell = (value: Cell): string =>
    typeof value === "number" ? value.toLocaleString("en-US") : value;
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`)
    .join("\n");
}

export function figures(rows: [title: string, value: number][]): string {
  return table(
    ["", "measured"],
    rows.map(([title, value]) => [title, value.toFixed(value < 100 ? 2 : 0)]),
  );
}
