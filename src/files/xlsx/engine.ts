// IronCalc, which does the arithmetic. Its WebAssembly is loaded by the first workbook that needs it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { initSync, Model } from "@ironcalc/wasm";
import { type Area, columnName } from "./address.ts";
import type { Position } from "./formula.ts";
import type { Stored } from "./grid.ts";

/** The engine's memory is not to be trusted after this, and it cannot be loaded twice: the thread must end. */
export class EngineCrashed extends Error {
  override name = "EngineCrashed";
}

export interface Calculation {
  sheetNames: readonly string[];
  values: Iterable<Position & { value: Stored }>;
  formulas: Iterable<Position & { text: string; array: Area | null }>;
  wanted: readonly Position[];
}

/** As Excel's TYPE gives them. */
const [NUMBER, LOGICAL, ERROR] = [1, 4, 16];

let isLoaded = false;

function inputOf(value: Stored): string {
  if (typeof value === "string") return `'${value}`;
  if (typeof value !== "object") return String(value).toUpperCase();
  return value ? (/#\S+/.exec(value.problem)?.[0] ?? "#VALUE!") : "";
}

function run(model: Model, { sheetNames, values, formulas, wanted }: Calculation): Stored[] {
  model.pauseEvaluation();
  // The one getter gives formatted text, with too few digits. Joined to text, a number keeps them all.
  const scratch = sheetNames.length;
  for (let sheet = 0; sheet < scratch; sheet++) model.newSheet();
  for (let sheet = 0; sheet <= scratch; sheet++) model.renameSheet(sheet, `\u2063${sheet}`);
  for (const [sheet, name] of sheetNames.entries()) model.renameSheet(sheet, name);

  for (const { sheet, row, column, value } of values)
    model.setUserInput(sheet, row, column + 1, inputOf(value));
  for (const { sheet, row, column, text, array } of formulas) {
    if (!array) model.setUserInput(sheet, row, column + 1, text);
    else
      model.setUserArrayFormula(
        sheet,
        row,
        column + 1,
        array.right - column + 1,
        array.bottom - row + 1,
        text,
      );
  }
  const slot = (at: number) => [scratch, (at % 1_000_000) + 1, Math.floor(at / 1_000_000) + 1] as const;
  wanted.forEach(({ sheet, row, column }, at) => {
    model.setUserInput(
      ...slot(at),
      `=""&'${sheetNames[sheet]?.replaceAll("'", "''")}'!${columnName(column)}${row}`,
    );
  });
  model.evaluate();

  return wanted.map(({ sheet, row, column }, at) => {
    const [type, text] = [
      model.getCellType(sheet, row, column + 1),
      model.getFormattedCellValue(...slot(at)),
    ];
    if (type === ERROR) return { problem: `its formula gives ${text}` };
    if (type === LOGICAL) return text.toUpperCase() === "TRUE";
    return type === NUMBER ? Number(text) : text || null;
  });
}

/** The values of the wanted cells, in order. */
export function calculate(calculation: Calculation): Stored[] {
  if (!isLoaded) {
    initSync({ module: readFileSync(createRequire(import.meta.url).resolve("@ironcalc/wasm/wasm_bg.wasm")) });
    isLoaded = true;
  }
  const model = new Model("workbook", "en", "UTC", "en");
  try {
    const results = run(model, calculation);
    model.free();
    return results;
  } catch (error) {
    // The engine refuses bad input with a string. Anything else is a trap, such as a full stack or memory.
    if (typeof error !== "string") throw new EngineCrashed("The formula engine crashed", { cause: error });
    model.free();
    return calculation.wanted.map(() => ({ problem: `its formula cannot be calculated (${error})` }));
  }
}
