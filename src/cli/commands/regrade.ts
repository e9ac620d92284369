import { type Command, Option } from "commander";
import { withServerOptions } from "../connection.ts";
import { formatOption, wholeNumber } from "../options.ts";
import type { RegradeOptions } from "../regrade.ts";

export function registerRegrade(program: Command): void {
  const starting = [
    "submission",
    "task",
    "suite",
    "all",
    "reason",
    "rubricVersion",
    "taskVersion",
    "rerunTool",
  ];
  const command = program
    .command("regrade")
    .summary("grade again: preview, then apply or cancel")
    .description(
      "Grade again under the latest rubric and task versions, and show what would change.\n" +
        "On a terminal it then asks whether to apply; elsewhere the preview stays open unless --apply or --cancel is given.",
    )
    .option("--submission <id>", "one submission")
    .option("--task <name>", "every submission to a task")
    .option("--suite <name>", "every submission to a suite")
    .option("--all", "everything")
    .option("--reason <text>", "why; it is kept with each new grade")
    .option("--rubric-version <n>", "another rubric version than the latest", wholeNumber)
    .option("--task-version <n>", "another task version than the latest", wholeNumber)
    .option("--rerun-tool", "run tools again even where their stored output applies")
    .addOption(new Option("--id <id>", "go on with a regrade that was started earlier").conflicts(starting))
    .option("--apply", "apply it once the preview is ready")
    .option("--requeue-failed", "apply although some submissions failed, and grade those afterwards")
    .addOption(
      new Option("--cancel", "cancel it: after the preview, or with --id at once").conflicts("apply"),
    )
    .addOption(formatOption("text", "json"));
  withServerOptions(command)
    .addHelpText("after", '\nExample:\n  tieout regrade --suite default --reason "Corrected key" --apply')
    .action(async (options: RegradeOptions) => {
      if (!options.id && !options.reason)
        command.error("error: give --reason to start a regrade, or --id of one");
      await (await import("../regrade.ts")).regrade(options);
    });
}
