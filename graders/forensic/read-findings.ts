import type { TableFile } from "../common/documents.ts";
import type { Amount } from "../common/money.ts";
import type { Notes, Where } from "../common/notes.ts";
import { findTable, type TableSpec } from "../common/table.ts";
import { textOf } from "../common/text.ts";
import { codeOf, idOf } from "../common/values.ts";
import { documentId, REASON_CODES } from "./key.ts";

export interface FindingRow {
  row: number;
  id: string;
  amount: Amount;
  reason: string;
}

export interface Findings {
  file: TableFile;
  where: Where | null;
  /** The first row of each document as it is written. */
  rows: FindingRow[];
}

const FINDINGS: TableSpec<"company" | "document" | "year" | "amount" | "reason"> = {
  sheet: "Findings",
  required: [["belnr"]],
  identity: ["company", "document"],
  columns: {
    company: { header: "BUKRS", names: ["bukrs", "companycode"] },
    document: { header: "BELNR", names: ["belnr"] },
    year: { header: "GJAHR", names: ["gjahr", "fiscalyear", "year"] },
    amount: { header: "AMOUNT_EUR", names: ["amounteur"], fragments: ["amount", "betrag", "exposure"] },
    reason: { header: "REASON_CODE", names: ["reasoncode"], fragments: ["reason", "code"] },
  },
};

/** The findings register, or the tool's output, which has the same columns. */
export function readFindings(file: TableFile, path: string, notes: Notes): Findings {
  const rows = new Map<string, FindingRow>();
  const table = findTable(file, path, FINDINGS, notes);
  if (!table) return { file, where: null, rows: [] };
  const codes: readonly string[] = Object.values(REASON_CODES);

  for (const row of table.rows()) {
    const document = table.id(row, "document");
    if (document === "") {
      table.skip(row, "BELNR has no digits", table.cell(row, "document"));
      continue;
    }
    const [company, year] = [table.company(row, "company"), idOf(table.cell(row, "year"))];
    const id = documentId(company, document, year);
    if (rows.has(id)) {
      table.skip(row, "an earlier row has the same document");
      continue;
    }
    // The benchmark takes a space for an underscore here, but not a hyphen.
    const reasonCell = table.cell(row, "reason");
    const reason = codeOf(textOf(reasonCell).replaceAll("-", ""));
    const amount = table.amount(row, "amount");
    if (year.length !== 4 && table.has("year")) table.note(row, "GJAHR is no year of four digits", year);
    if (amount === null && table.has("amount")) table.note(row, "AMOUNT_EUR counts as 0");
    if (!codes.includes(reason) && table.has("reason")) {
      table.note(row, `REASON_CODE is none of ${codes.join(", ")}`, reasonCell);
    }
    rows.set(id, { row, id, amount: amount ?? 0n, reason });
  }
  return { file, where: table.where, rows: [...rows.values()] };
}
