// Finds a table in a workbook or CSV by its headers, and reads it row by row, noting what it cannot use.
import type { BrokenCell, Cell, Sheet, TableFile } from "./documents.ts";
import type { Amount } from "./money.ts";
import type { Notes, Where } from "./notes.ts";
import { clip, fold, label, remembering, textOf } from "./text.ts";
import { amountOf, doubtAboutId, idOf, isAmbiguousAmount, upperOf } from "./values.ts";

const HEADER_ROWS = 25;
const TOTAL =
  /^(?:(?:grand|sub)[ -]?)?totals?\b|^(?:gesamt|zwischen)?summe\b|^sum\b|^gesamt|\b(?:total|ergebnis)$/;

/** Names and fragments are written as labels: lower-case letters and digits. */
export interface Column {
  /** The template's header, for notes. */
  header: string;
  names: readonly string[];
  fragments?: readonly string[];
  /** Its absence needs no note. */
  optional?: boolean;
}

export interface TableSpec<Field extends string> {
  /** The template's sheet, which is tried first. */
  sheet?: string;
  /** A header row holds every label of one of these sets. An earlier set wins, on whichever sheet. */
  required: readonly (readonly string[])[];
  columns: Record<Field, Column>;
  /** The fields that identify a row. "Total" marks a row of totals in one of them or, where one is empty, as the row's first text. */
  identity: readonly NoInfer<Field>[];
}

export interface Header {
  row: number;
  labels: string[];
}

const isBroken = (cell: Cell): cell is BrokenCell =>
  typeof cell === "object" && cell !== null && "problem" in cell;

export function cellsOf(sheet: Sheet, row: number): Cell[] {
  return Array.from({ length: sheet.width(row) }, (_, column) => sheet.value(row, column));
}

function firstText(sheet: Sheet, row: number): Cell {
  for (let column = 0; column < sheet.width(row); column++) {
    const cell = sheet.value(row, column);
    if (typeof cell === "string") return cell;
  }
  return null;
}

export function findHeader(sheet: Sheet, required: readonly string[]): Header | null {
  for (const row of sheet.rowNumbers(HEADER_ROWS)) {
    const labels = cellsOf(sheet, row).map(label);
    if (required.every((name) => labels.includes(name))) return { row, labels };
  }
  return null;
}

/** The column's index, or -1. */
export function findColumn(labels: readonly string[], { names, fragments = [] }: Column): number {
  const named = labels.findIndex((text) => names.includes(text));
  return named >= 0 ? named : labels.findIndex((text) => fragments.some((part) => text.includes(part)));
}

export function sheetsInOrder(file: TableFile, preferred: string | undefined): Sheet[] {
  const isPreferred = (sheet: Sheet) => preferred !== undefined && label(sheet.name) === label(preferred);
  const sheets: readonly Sheet[] = file.sheets;
  return [...sheets.filter(isPreferred), ...sheets.filter((sheet) => !isPreferred(sheet))];
}

export class Table<Field extends string> {
  readonly where: Where;
  readonly #sheet: Sheet;
  readonly #header: Header;
  readonly #spec: TableSpec<Field>;
  readonly #notes: Notes;
  readonly #upperOf = remembering(upperOf);
  readonly #columns = new Map<Field, number>();

  constructor(path: string, sheet: Sheet, header: Header, spec: TableSpec<Field>, notes: Notes) {
    this.where = { file: path, sheet: sheet.name };
    this.#sheet = sheet;
    this.#header = header;
    this.#spec = spec;
    this.#notes = notes;
    for (const [field, column] of Object.entries(spec.columns) as [Field, Column][]) {
      const index = findColumn(header.labels, column);
      if (index < 0) {
        if (!column.optional) notes.add(this.where, `there is no column ${column.header}`, header.row);
        continue;
      }
      this.#columns.set(field, index);
      if (!column.names.includes(header.labels[index] ?? "")) {
        const written = clip(textOf(sheet.value(header.row, index)));
        notes.add(this.where, `the column "${written}" is read as ${column.header}`, header.row);
      }
    }
  }

  /** The numbers of the rows below the header, without rows of totals and repeats of the header. */
  rows(): number[] {
    const sheet = this.#sheet;
    const { labels, row: headerRow } = this.#header;
    const identity = this.#spec.identity.flatMap((field) => this.#columns.get(field) ?? []);
    const hasTotalWord = remembering((cell) => TOTAL.test(fold(textOf(cell))));
    const saysTotal = (cell: Cell) => typeof cell === "string" && /[a-z]/i.test(cell) && hasTotalWord(cell);
    const labelOf = remembering(label);
    return sheet.rowNumbers().filter((row) => {
      if (row <= headerRow) return false;
      const cells = identity.map((column) => sheet.value(row, column));
      const isTotal = cells.some(saysTotal) || (cells.includes(null) && saysTotal(firstText(sheet, row)));
      const isHeader =
        identity.length > 0 && identity.every((column, at) => labelOf(cells[at] ?? null) === labels[column]);
      if (isTotal) this.note(row, "skipped as a row of totals");
      else if (isHeader) this.note(row, "skipped as a repeat of the header");
      else if (sheet.name === null && sheet.width(row) > labels.length) {
        this.note(row, "it has more fields than the header, so a delimiter in a value may have shifted them");
      }
      return !isTotal && !isHeader;
    });
  }

  has(field: Field): boolean {
    return this.#columns.has(field);
  }

  cell(row: number, field: Field): Cell {
    const column = this.#columns.get(field);
    const cell = column === undefined ? null : this.#sheet.value(row, column);
    if (!isBroken(cell)) return cell;
    this.note(row, `${this.header(field)} counts as empty: ${cell.problem}`);
    return null;
  }

  /** An amount that is merged over several rows counts once. */
  amount(row: number, field: Field): Amount | null {
    if (this.#sheet.continuesMerge(row, this.#columns.get(field) ?? -1)) return null;
    const cell = this.cell(row, field);
    return readAmount(cell, (cause) => this.note(row, `${this.header(field)} ${cause}`, cell));
  }

  /** A document, account or vendor number. Empty if the cell has no digits. */
  id(row: number, field: Field): string {
    const cell = this.cell(row, field);
    const id = idOf(cell);
    const doubt = id && doubtAboutId(cell);
    if (doubt) this.note(row, `${this.header(field)} ${doubt}`, cell);
    return id;
  }

  company(row: number, field: Field): string {
    const code = this.#upperOf(this.cell(row, field));
    if (!/^[A-Z0-9]+$/.test(code) && this.has(field)) {
      this.note(row, `${this.header(field)} is ${code === "" ? "empty" : "no company code"}`, code);
    }
    return code;
  }

  header(field: Field): string {
    return this.#spec.columns[field].header;
  }

  note(row: number, cause: string, example: Cell = null): void {
    this.#notes.add(this.where, cause, row, textOf(example));
  }

  /** Notes that a row is left out, unless it is blank anyway. */
  skip(row: number, cause: string, example: Cell = null): void {
    const blank = [...this.#columns.values()].every(
      (column) => textOf(this.#sheet.value(row, column)) === "",
    );
    if (!blank) this.note(row, `skipped, as ${cause}`, example);
  }
}

/** Reads an amount, and tells `doubt` of one that is unusable or could be meant otherwise. */
export function readAmount(cell: Cell, doubt: (cause: string) => void): Amount | null {
  const amount = amountOf(cell);
  if (isBroken(cell)) doubt(`counts as empty: ${cell.problem}`);
  else if (amount === null && textOf(cell) !== "") doubt("is no number, and counts as empty");
  else if (isAmbiguousAmount(cell)) {
    doubt("is ambiguous: before three digits, a dot is read as the decimal mark and a comma as grouping");
  }
  return amount;
}

/** Null, with a note, where no sheet has the header. */
export function findTable<Field extends string>(
  file: TableFile,
  path: string,
  spec: TableSpec<Field>,
  notes: Notes,
): Table<Field> | null {
  const sheets = sheetsInOrder(file, spec.sheet);
  for (const required of spec.required) {
    for (const sheet of sheets) {
      const header = findHeader(sheet, required);
      if (!header) continue;
      if (file.kind === "xlsx" && sheets.length > 1 && label(sheet.name) !== label(spec.sheet ?? null)) {
        notes.add(
          { file: path, sheet: sheet.name },
          "this is the first sheet with the headers, so it is graded",
        );
      }
      return new Table(path, sheet, header, spec, notes);
    }
  }
  const columns = Object.values<Column>(spec.columns);
  const wanted = (spec.required[0] ?? []).map((name) => columns.find((c) => c.names.includes(name))?.header);
  notes.add({ file: path }, `none of the top ${HEADER_ROWS} rows is a header with ${wanted.join(" and ")}`);
  return null;
}
