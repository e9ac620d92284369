import type { Interval } from "./schemas.ts";

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A share of 1 as points out of 100. */
export function points(share: number): string {
  return (share * 100).toFixed(1).replace(/^-(0\.0)$/, "$1");
}

export function signedPoints(share: number): string {
  return Number(points(share)) > 0 ? `+${points(share)}` : points(share);
}

export function range(interval: Interval, format: (value: number) => string = points): string {
  return interval ? `${format(interval.low)} to ${format(interval.high)}` : "-";
}

export function pValue(p: number): string {
  return p > 0 && p < 0.001 ? p.toExponential(2) : String(Number(p.toPrecision(3)));
}

/** Lines of a table for a terminal. Columns are aligned right, except those numbered in `left`. */
export function textTable(rows: readonly (readonly string[])[], left: readonly number[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell[left.includes(column) ? "padEnd" : "padStart"](widths[column] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}
