// Reads the cells of one row, and names the line, the column and the value when one is wrong.
import { labelSchema } from "../../schemas/common.ts";
import { type Column, refuse } from "./columns.ts";

/** Numbers come only from JSON, where they need no guessing. */
export type Value = string | number;

export interface Row {
  line: number;
  cells: readonly (Value | undefined)[];
}

type DecimalMark = "." | ",";

const UNKNOWN = /^(|-|na|n\/a|nan|null|none)$/i;
const YES = /^(1([.,]0+)?|true|t|yes|y|wahr|ja|pass|passed|resolved)$/i;
const NO = /^(0([.,]0+)?|false|f|no|n|falsch|nein|fail|failed|unresolved)$/i;

/** Reads as a whole number with a thousands separator, and as a decimal too. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const NUMBERS: Record<DecimalMark, RegExp> = {
  ".": /^(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i,
  ",": /^(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i,
};
const MARKS = [".", ","] as const;

/** Without a dollar sign, a plus, and the spaces or apostrophes that group thousands. */
function bare(text: string): string {
  return text.replace(/^(\+|\$|USD)\s*|\s*(\$|USD)$|(?<=\d)[\s'’](?=\d{3}(?!\d))/g, "");
}

/** The decimal mark that the file's other numbers show, if they show one and only one. */
export function decimalMarkOf(rows: readonly Row[], columns: readonly Column[]): DecimalMark | null {
  const seen = new Set<DecimalMark>();
  for (const { cells } of rows) {
    for (const { index } of columns) {
      const cell = cells[index];
      if (typeof cell !== "string" || !/[.,]/.test(cell)) continue;
      const [mark, other] = MARKS.filter((candidate) => NUMBERS[candidate].test(bare(cell)));
      if (mark && !other) seen.add(mark);
    }
  }
  const [mark = null] = seen;
  return seen.size === 1 ? mark : null;
}

/** Each reader gives null for a column that the file lacks, or a cell with nothing in it. */
export class Cells {
  readonly #row: Row;
  readonly #mark: DecimalMark | null;

  constructor(row: Row, mark: DecimalMark | null) {
    this.#row = row;
    this.#mark = mark;
  }

  refuse(problem: string): never {
    return refuse(`Line ${this.#row.line}: ${problem}.`);
  }

  refuseCell(column: Column, problem: string): never {
    return this.refuse(`${column.header} is ${JSON.stringify(this.raw(column).slice(0, 60))}, ${problem}`);
  }

  raw(column: Column | undefined): string {
    return column ? String(this.#row.cells[column.index] ?? "") : "";
  }

  isUnknown(column: Column | undefined): boolean {
    return UNKNOWN.test(this.raw(column));
  }

  text(column: Column | undefined): string | null {
    const text = this.raw(column);
    if (!column || text === "") return null;
    if (!labelSchema.safeParse(text).success)
      this.refuseCell(column, "but must be one line of at most 200 characters");
    if (text.includes("\ufffd"))
      this.refuseCell(column, "with a letter that was lost. Save the file as UTF-8");
    return text.normalize();
  }

  flag(column: Column | undefined): boolean | null {
    if (!column || this.isUnknown(column)) return null;
    if (YES.test(this.raw(column))) return true;
    return NO.test(this.raw(column)) ? false : this.refuseCell(column, "but must be 1, 0, true or false");
  }

  /** From 0 to 1, or a percentage with its sign. */
  share(column: Column | undefined): number | null {
    if (!column || this.isUnknown(column)) return null;
    const [, percentage] = /^(.*?)\s*%$/.exec(this.raw(column)) ?? [];
    const value =
      percentage === undefined
        ? this.#number(column, "share")
        : this.#parse(column, percentage, "share") / 100;
    return value <= 1
      ? value
      : this.refuseCell(column, "but must be from 0 to 1, or a percentage with its % sign");
  }

  count(column: Column | undefined): number | null {
    if (!column || this.isUnknown(column)) return null;
    const value = this.#number(column, "count");
    return Number.isSafeInteger(value) ? value : this.refuseCell(column, "but must be a whole number");
  }

  amount(column: Column | undefined): number | null {
    return !column || this.isUnknown(column) ? null : this.#number(column, "amount");
  }

  #number(column: Column, kind: NumberKind): number {
    const cell = this.#row.cells[column.index];
    return typeof cell === "number" && cell >= 0 ? cell : this.#parse(column, this.raw(column), kind);
  }

  #parse(column: Column, written: string, kind: NumberKind): number {
    const text = bare(written);
    const mark = AMBIGUOUS.test(text)
      ? this.#markFor(text, kind)
      : MARKS.find((one) => NUMBERS[one].test(text));
    if (mark === null) this.refuseCell(column, "which can be read in two ways. Write it like 1234 or 1.2340");
    if (mark === undefined) this.refuseCell(column, "but must be a number of 0 or more");
    return Number(text.replaceAll(mark === "." ? "," : ".", "").replace(",", "."));
  }

  /** A share cannot reach 1,000 and a count has no fraction. Otherwise the file's other numbers decide. */
  #markFor(text: string, kind: NumberKind): DecimalMark | null {
    const written = text.includes(".") ? "." : ",";
    if (kind === "share") return written;
    if (kind === "count" && !text.endsWith("000")) return written === "." ? "," : ".";
    if (this.#mark) return this.#mark;
    // With nothing else to go by, 128,000 tokens and a cost of 1.234 are plain enough; the reverse is not.
    return (kind === "count") === (written === ",") ? "." : null;
  }
}

type NumberKind = "share" | "count" | "amount";
