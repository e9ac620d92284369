import type { Command } from "commander";
import { registerImportHarbor } from "./import-harbor.ts";
import { registerImportResults } from "./import-results.ts";

export function registerImport(program: Command): void {
  const command = program.command("import").description("bring in Harbor jobs, or results graded elsewhere");
  registerImportHarbor(command);
  registerImportResults(command);
}
