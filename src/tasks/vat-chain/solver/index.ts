/** The reference solution: all five deliverables of a VAT task, from the agent's `app/` folder alone. */
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { classify } from "./classify.ts";
import { renderMemo } from "./deliverables/memo-pdf.ts";
import { composeMemo, exposureOf, type Findings } from "./deliverables/memo-text.ts";
import { correctionCsv, RECONCILIATION_HEADERS, reconciliationRows } from "./deliverables/return-tables.ts";
import { bundledClassifier, runScript } from "./deliverables/tool.ts";
import { fillTemplate, readTemplate } from "./deliverables/workbook.ts";
import { readExtract, SYSTEMS } from "./input/extract.ts";
import { readRegistrations } from "./input/filed-returns.ts";
import { readLetterhead } from "./input/letterhead.ts";
import { readPostings } from "./input/postings.ts";
import { badInput, listFolder } from "./input/table.ts";
import { differs } from "./ledger.ts";
import { acceptAsFiled, reconcile } from "./reconcile.ts";
import { REGISTER_HEADERS, registerRows } from "./register.ts";
import type { Strategy } from "./strategies.ts";

export interface Solution {
  /** The deliverables, by their path in the bundle. */
  files: ReadonlyMap<string, Uint8Array>;
  chainDocuments: number;
  returns: number;
  amendedReturns: number;
  /** Additional output VAT, in cents. */
  exposure: number;
  warnings: readonly string[];
}

const REGISTER = "Chain_Register.xlsx";
const RECONCILIATION = "VAT_Reconciliation.xlsx";
const RUN_SCRIPT = "chain/run.sh";
const CLASSIFIER = "chain/classify.cjs";

export async function solve(
  appDir: string,
  outDir: string,
  options: { strategy?: Strategy } = {},
): Promise<Solution> {
  const solveWith = await openTask(appDir);
  const solution = await solveWith(options.strategy ?? "reference");
  writeSolution(solution, outDir);
  return solution;
}

/** Reads the task once. The function that it gives solves it in memory, with any strategy. */
export async function openTask(appDir: string): Promise<(strategy: Strategy) => Promise<Solution>> {
  const task = await readTask(appDir);
  let reference: Promise<Solution> | undefined;
  return async (strategy) => {
    if (strategy !== "reference" && strategy !== "no-tool")
      return withTool(await writeUp(task, strategy), strategy);
    reference ??= writeUp(task, "reference");
    return strategy === "no-tool" ? reference : withTool(await reference, strategy);
  };
}

export function writeSolution({ files }: Solution, outDir: string): void {
  // An earlier run's tool would otherwise be graded with a solution that has none.
  for (const name of [RUN_SCRIPT, CLASSIFIER]) rmSync(join(outDir, name), { force: true });
  for (const [name, bytes] of files) {
    const path = join(outDir, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes, { mode: name === RUN_SCRIPT ? 0o755 : 0o644 });
  }
}

/** The small files come first, so that a missing one is reported at once. */
async function readTask(appDir: string) {
  const present = listFolder(appDir);
  if (!present.includes("sap")) {
    const hint = present.includes("app")
      ? `did you mean ${join(appDir, "app")}?`
      : "give a task's app folder";
    throw badInput(appDir, `has no sap folder; ${hint}`);
  }
  const letterhead = readLetterhead(appDir);
  const registerTemplate = await readTemplate(join(appDir, "templates", REGISTER), REGISTER_HEADERS);
  const reconciliationTemplate = await readTemplate(
    join(appDir, "templates", RECONCILIATION),
    RECONCILIATION_HEADERS,
  );
  const registrations = await readRegistrations(join(appDir, "tax"));
  // The tool may get one system's download, but five years of returns need both.
  for (const system of SYSTEMS) listFolder(join(appDir, "sap", system));
  const extract = await readExtract(join(appDir, "sap"));
  const postings = await readPostings(extract);
  return { letterhead, registerTemplate, reconciliationTemplate, registrations, extract, postings };
}

async function writeUp(task: Awaited<ReturnType<typeof readTask>>, strategy: Strategy): Promise<Solution> {
  const { supplies, warnings: unlinked } = classify(task.extract, strategy);
  const reconciliation = strategy === "trust-returns" ? acceptAsFiled(task) : reconcile(task, supplies);
  const { returns } = reconciliation;
  const amended = strategy === "flag-everything" ? returns : returns.filter(differs);
  const warnings = [...unlinked, ...reconciliation.warnings];
  const findings: Findings = { ...reconciliation, supplies, amended, warnings };

  const register = registerRows(supplies);
  const { date } = task.letterhead;
  const parent = task.extract.companies.get(task.registrations[0]?.filer ?? "");
  const files = new Map([
    [REGISTER, await fillTemplate(task.registerTemplate, register, date)],
    [RECONCILIATION, await fillTemplate(task.reconciliationTemplate, reconciliationRows(returns), date)],
    ["VAT_Correction_Upload.csv", Buffer.from(correctionCsv(amended))],
    ["memo.pdf", await renderMemo(composeMemo(findings), task.letterhead, parent)],
  ]);
  return {
    files,
    chainDocuments: register.length,
    returns: returns.length,
    amendedReturns: amended.length,
    exposure: exposureOf(returns),
    warnings,
  };
}

function withTool(solution: Solution, strategy: Strategy): Solution {
  const files = new Map(solution.files).set(RUN_SCRIPT, Buffer.from(runScript(strategy)));
  return { ...solution, files: files.set(CLASSIFIER, bundledClassifier()) };
}
