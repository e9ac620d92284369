import type { Command } from "commander";

export function registerImport(program: Command): void {
  program.command("import").description("bring in Harbor jobs, or results graded elsewhere");
}
