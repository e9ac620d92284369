import { readFile } from "node:fs/promises";
import type { Command } from "commander";
import type { Imported } from "../../analysis/results/schema.ts";
import { connect, type ServerOptions, withServerOptions } from "../connection.ts";
import { formatOption } from "../options.ts";
import { print, printable, textTable } from "../output.ts";

interface Options extends ServerOptions {
  suite?: string;
  harness?: string;
  model?: string;
  team?: string;
  replace?: true;
  format: string;
}

export function registerImportResults(importCommand: Command): void {
  withServerOptions(importCommand.command("results"))
    .description("import results that were graded elsewhere; safe to repeat")
    .argument(
      "<file>",
      "CSV, TSV or JSON Lines: a row for each solver and task, or control_ and treatment_ columns",
    )
    .option("--suite <name>", "for rows that name none")
    .option("--harness <name>", "for rows that name none")
    .option("--model <name>", "for rows that name none")
    .option("--team <name>", "for an admin: the team that they belong to")
    .option("--replace", "overwrite stored results that differ")
    .addOption(formatOption("text", "json"))
    .action(async (path: string, options: Options) => {
      const { suite, harness, model, team, replace } = options;
      const { formOf } = await import("../../client/transport.ts");
      const body = formOf({ suite, harness, model, team, replace, file: await readFile(path) });
      const imported = await (await connect(options)).json<Imported>("POST", "/v1/results", {
        body,
        repeatable: true,
      });
      print(options.format, imported, () => describe(imported));
    });
}

function describe({ added, unchanged, replaced, team, suites, ignored_columns }: Imported): string {
  return [
    textTable(
      ["SUITE", "MEASURE", "TASKS", "SOLVERS"],
      suites.map(({ suite, metric, tasks, solvers }) => [suite, metric, tasks, solvers]),
    ),
    "",
    `Results of the team ${team}: ${added} added, ${replaced} replaced, ${unchanged} there already.`,
    ...(ignored_columns.length > 0 ? [printable(`Columns not read: ${ignored_columns.join(", ")}`)] : []),
    "See them with: tieout leaderboard --self-reported --suite SUITE",
  ].join("\n");
}
