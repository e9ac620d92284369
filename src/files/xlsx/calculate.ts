// Calculates the formulas of one column that have no result to trust.
//
// Graders read whole columns, so the column is the unit of work. The engine gets the columns that those formulas read,
// and the ones that these read in turn, and nothing else. Each result is kept in its cell, so no formula runs twice.
import { calculate } from "./engine.ts";
import { type FormulaScope, type Position, type Translation, translate } from "./formula.ts";
import type { GridCell, Stored } from "./grid.ts";

type Placed = Position & { cell: GridCell };
type Pending = Placed & Translation;

/** Gathers the cells of a column and of every column that its open formulas need. */
function gather(scope: FormulaScope, sheet: number, column: number) {
  const known: (Position & { value: Stored })[] = [];
  const pending: Pending[] = [];
  const queue: { sheet: number; column: number }[] = [];
  const sheets = new Map<number, { wanted: Set<number>; width: number; lastRow: number }>();

  function extentOf(index: number) {
    let extent = sheets.get(index);
    if (!extent) {
      extent = { wanted: new Set(), width: 0, lastRow: 0 };
      for (const [row, cells] of scope.sheets[index]?.grid().rows() ?? []) {
        extent.width = Math.max(extent.width, cells.length);
        extent.lastRow = Math.max(extent.lastRow, row);
      }
      sheets.set(index, extent);
    }
    return extent;
  }

  function want(index: number, left: number, right: number): void {
    const { wanted, width } = extentOf(index);
    for (let across = left; across <= Math.min(right, width - 1); across++) {
      if (!wanted.has(across)) queue.push({ sheet: index, column: across });
      wanted.add(across);
    }
  }

  // Whole columns that meet in one formula must stay equally long, so they all end at the longest sheet among them.
  const lastRowOf = (reads: Translation["reads"]) =>
    Math.max(...reads.map((read) => extentOf(read.sheet).lastRow));

  want(sheet, column, column);
  for (const next of queue) {
    for (const [row, cells] of scope.sheets[next.sheet]?.grid().rows() ?? []) {
      const cell = cells[next.column];
      const at = { sheet: next.sheet, row, column: next.column };
      if (cell?.value !== undefined) known.push({ ...at, value: cell.value });
      if (!cell?.formula || cell.value !== undefined) continue;
      const { formula } = cell;
      const origin = formula.array ? { ...at, row: formula.row, column: formula.column } : at;
      const translation = translate(formula, origin, scope, lastRowOf);
      pending.push({ ...at, cell, ...translation });
      if (formula.array) want(at.sheet, formula.array.left, formula.array.right);
      for (const { sheet: index, left, right } of translation.reads) want(index, left, right);
      if (translation.isDynamic)
        for (const index of scope.sheets.keys()) want(index, 0, Number.POSITIVE_INFINITY);
    }
  }
  return { known, pending };
}

/** Hands each problem on to the formulas that read its cell, since IFERROR would otherwise hide it behind a made-up value. */
function spreadProblems(pending: readonly Pending[]): void {
  const troubled = pending.filter(({ problem }) => problem);
  let sound = pending.filter(({ problem }) => !problem);
  for (const { sheet, row, column, problem } of troubled) {
    const covers = (read: Translation["reads"][number]) =>
      read.sheet === sheet &&
      read.top <= row &&
      row <= read.bottom &&
      read.left <= column &&
      column <= read.right;
    sound = sound.filter((formula) => {
      if (!formula.isDynamic && !formula.reads.some(covers)) return true;
      formula.problem = problem;
      troubled.push(formula);
      return false;
    });
  }
}

export function calculateColumn(scope: FormulaScope, sheet: number, column: number): void {
  const { known, pending } = gather(scope, sheet, column);
  spreadProblems(pending);
  const sound = pending.filter(({ problem }) => !problem);
  // The other cells of an array formula are filled from its first.
  const formulas = sound.flatMap(({ cell: { formula }, ...at }) =>
    formula?.array && (formula.row !== at.row || formula.column !== at.column)
      ? []
      : { ...at, array: formula?.array ?? null },
  );
  const sheetNames = scope.sheets.map(({ name }) => name);
  const results = sound.length > 0 ? calculate({ sheetNames, values: known, formulas, wanted: sound }) : [];
  sound.forEach(({ cell }, at) => {
    cell.value = results[at] ?? null;
  });
  // A cell with a problem stays open, so that a later column that reads it inherits the problem.
  for (const { cell, problem } of pending) if (problem) cell.problem = problem;
}
