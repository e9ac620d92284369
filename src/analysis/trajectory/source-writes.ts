// Agents make most deliverables with a script. This reads a Python or JavaScript source for the files that it
// saves, following plain assignments such as `OUT = "/app/out"`. It is an inference, and is reported as one.

const MAX_LINE = 400;
const ASSIGNMENT = /^\s*(?:(?:const|let|var) )?(\w+)\s*=\s*([^=].*)$/;
const TERM = /(["'`])(.*?)\1|\b[A-Za-z_]\w*\b(?!["'(.])/g;
const SAVERS =
  /\b(?:to_csv|to_excel|to_json|to_parquet|save|savefig|ExcelWriter|Workbook|SimpleDocTemplate|BaseDocTemplate|Canvas|PdfPages|writeFile|writeFileSync)\(([^,(]*(?:\([^()]*\))?[^,()]*)/g;
const OPEN_FOR_WRITING = /\bopen\((.+?),\s*(?:mode\s*=\s*)?["'][wax][bt+]*["']/g;
const PATH_WRITE = /^(.+?)\.write_(?:text|bytes)\(/g;

/** Joins an expression's strings and known names as parts of a path. */
function pathIn(expression: string, known: ReadonlyMap<string, string>): string {
  const parts = [...expression.matchAll(TERM)].map(([name, , literal]) =>
    literal === undefined
      ? known.get(name)
      : literal.replace(/\$?\{(\w+)\}/g, (all, inner) => known.get(inner) ?? all),
  );
  return parts.filter(Boolean).join("/").slice(0, MAX_LINE);
}

export function filesSavedBy(source: string): string[] {
  const known = new Map<string, string>();
  const saved = new Set<string>();
  for (const line of source.split(/[\n;]/)) {
    if (line.length > MAX_LINE) continue;
    const patterns = line.includes(".write_") ? [PATH_WRITE] : [SAVERS, OPEN_FOR_WRITING];
    for (const [, target = ""] of patterns.flatMap((pattern) => [...line.matchAll(pattern)])) {
      const path = pathIn(target, known);
      if (/\.\w{1,8}$/.test(path)) saved.add(path);
    }
    const [, name, value] = ASSIGNMENT.exec(line) ?? [];
    if (name && value) known.set(name, pathIn(value, known));
  }
  return [...saved];
}
