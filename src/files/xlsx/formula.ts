// Turns a stored formula into one that the engine can take for a given cell, and lists the cells that it reads.
//
// A shared formula is shifted to its cell, defined names and table references are written out, and whole columns end
// where their sheet does. Only references are understood here: the rest of the text passes through.
import { type Area, columnName, columnOf, LAST_COLUMN, LAST_ROW } from "./address.ts";
import type { Formula, Grid } from "./grid.ts";
import { type Table, tableArea } from "./table-reference.ts";

/** Excel's own limit. */
const LONGEST_FORMULA = 8192;
const MOST_NAMES = 200;

/** The engine rounds the binary value, so that 1.005 goes down. Excel rounds the decimal, so a tie is nudged outwards. */
const TIE_BREAKER = "(1+1E-14)";

/** Stands for the last row of a whole column until all references are known. XML cannot hold it. */
const OPEN_END = "\0";

const VOLATILE = /^(?:NOW|TODAY|RAND|RANDBETWEEN|RANDARRAY|INFO|CELL)$/;
const EXTERNAL = /^(?:WEBSERVICE|RTD|STOCKHISTORY)$/;
/** These choose their cells as they run. */
const DYNAMIC = /^(?:INDIRECT|OFFSET|ANCHORARRAY)$/;

const CELL = String.raw`\$?[A-Za-z]{1,3}\$?\d{1,7}`;
const WORD = String.raw`[\p{L}_\\][\p{L}\p{N}_.?\\]*`;
const BRACKETS = String.raw`\[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\]`;
const TOKEN = new RegExp(
  `"(?:[^"]|"")*"|#[A-Z/0]+[!?]?|` +
    String.raw`(?:(?<prefix>'(?:[^']|'')+'|(?:\[[^\]]+\])?[\p{L}\p{N}_.]+|\[\d+\])!)?` +
    String.raw`(?:(?<range>${CELL}(?::${CELL})?|\$?[A-Za-z]{1,3}:\$?[A-Za-z]{1,3}|\$?\d{1,7}:\$?\d{1,7})(?![\p{L}\p{N}_.(\[!])` +
    String.raw`|(?<table>${WORD})?(?<selector>${BRACKETS})|(?<word>${WORD})(?<call>\()?)|[\d.]+(?:[eE][+-]?\d+)?|(?<mark>[(){},:])`,
  "gu",
);

export interface DefinedName {
  name: string;
  text: string;
  /** Null where it holds in the whole workbook. */
  sheet: number | null;
}

export interface FormulaScope {
  sheets: readonly { name: string; grid(): Grid }[];
  names: readonly DefinedName[];
  tables(): readonly Table[];
}

export interface Position {
  sheet: number;
  row: number;
  column: number;
}

export interface Translation {
  text: string;
  reads: (Area & { sheet: number })[];
  /** It may read any cell. */
  isDynamic: boolean;
  /** Why it cannot be calculated, as a clause. */
  problem: string | null;
}

const sameName = (a: string, b: string) => a.toUpperCase() === b.toUpperCase();

function shiftedArea(range: string, down: number, across: number): Area {
  const [first, last = first] = range.split(":").map((end) => {
    const [, fixedColumn, letters, fixedRow, digits] =
      /^(?:(\$?)([A-Za-z]+))?(?:(\$?)(\d+))?$/.exec(end) ?? [];
    return {
      column: letters ? (columnOf(letters) + (fixedColumn ? 0 : across)) % (LAST_COLUMN + 1) : undefined,
      row: digits ? ((Number(digits) - 1 + (fixedRow ? 0 : down)) % LAST_ROW) + 1 : undefined,
    };
  });
  const rows = [first?.row ?? 1, last?.row ?? LAST_ROW];
  const columns = [first?.column ?? 0, last?.column ?? LAST_COLUMN];
  return {
    top: Math.min(...rows),
    bottom: Math.max(...rows),
    left: Math.min(...columns),
    right: Math.max(...columns),
  };
}

export function translate(
  formula: Formula,
  at: Position,
  scope: FormulaScope,
  lastRowOf: (reads: Translation["reads"]) => number,
): Translation {
  const result: Translation = { text: "", reads: [], isDynamic: false, problem: null };
  let names = 0;
  const refuse = (problem: string) => {
    result.problem ??= problem;
    return "#REF!";
  };

  function reference(sheet: number, area: Area | null): string {
    const name = scope.sheets[sheet]?.name;
    if (name === undefined || !area || area.top < 1 || area.left < 0)
      return refuse("its formula refers to nothing");
    const { top, left, bottom, right } = area;
    result.reads.push({ sheet, ...area });
    const corner = `'${name.replaceAll("'", "''")}'!${columnName(left)}${top}`;
    if (top === bottom && left === right) return corner;
    return `${corner}:${columnName(right)}${bottom === LAST_ROW && top === 1 ? OPEN_END : bottom}`;
  }

  function rewrite(text: string, down: number, across: number): string {
    if (text.length > LONGEST_FORMULA) return refuse("its formula is too long");
    // For each open bracket: whether it is a ROUND that is still in its first argument.
    const open: boolean[] = [];
    return text.replace(TOKEN, (token, ...rest) => {
      const { prefix, range, table, selector, word, call, mark }: Record<string, string | undefined> =
        rest.at(-1);
      if (mark === ":") result.isDynamic = true;
      else if (mark === "(" || mark === "{") open.push(false);
      else if (mark === ")" || mark === "}") open.pop();
      else if (mark === "," && open.at(-1)) {
        open[open.length - 1] = false;
        return `)*${TIE_BREAKER},`;
      }
      if (prefix?.includes("[")) return refuse("its formula links to another workbook");
      const sheetName = prefix?.startsWith("'") ? prefix.slice(1, -1).replaceAll("''", "'") : prefix;
      const sheet =
        sheetName === undefined ? at.sheet : scope.sheets.findIndex(({ name }) => sameName(name, sheetName));

      if (range) return reference(sheet, shiftedArea(range, down, across));
      if (word && call) {
        const name = word.toUpperCase().replace(/^(?:_XLFN\.|_XLWS\.)+/, "");
        if (VOLATILE.test(name)) refuse(`its formula depends on ${name}(), which varies`);
        if (EXTERNAL.test(name)) refuse(`its formula depends on ${name}(), which reads outside the workbook`);
        result.isDynamic ||= DYNAMIC.test(name);
        open.push(name === "ROUND");
        return name === "ROUND" ? `${token}(` : token;
      }
      if (word) {
        const known = scope.names.filter(({ name }) => sameName(name, word));
        const defined = known.find((one) => one.sheet === sheet) ?? known.find((one) => one.sheet === null);
        if (defined && ++names > MOST_NAMES) return refuse("its formula's names refer to each other");
        // A name's relative references are written as seen from A1.
        if (defined) return `(${rewrite(defined.text.replace(/^=/, ""), at.row - 1, at.column)})`;
        if (/^(?:TRUE|FALSE|_xlpm\..*)$/i.test(word)) return token;
      }
      if (!word && !selector) return token;
      const tableName = word ?? table;
      const found = scope.tables().find(({ name, sheet: own, area }) => {
        if (tableName) return sameName(name, tableName);
        return (
          own === at.sheet &&
          at.row >= area.top &&
          at.row <= area.bottom &&
          at.column >= area.left &&
          at.column <= area.right
        );
      });
      if (found) return reference(found.sheet, tableArea(found, selector ?? "[]", at.row));
      return word ? token : refuse("its formula refers to no table");
    });
  }

  result.text = `=${rewrite(formula.text.replace(/^=/, ""), at.row - formula.row, at.column - formula.column)}`;
  if (result.text.includes(OPEN_END)) {
    result.text = result.text.replaceAll(OPEN_END, String(Math.min(lastRowOf(result.reads) + 1, LAST_ROW)));
  }
  return result;
}
