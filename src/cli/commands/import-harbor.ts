import { type Command, InvalidArgumentError } from "commander";
import { connect, type ServerOptions, withServerOptions } from "../connection.ts";
import { EXIT } from "../exit-codes.ts";
import { formatOption, wholeNumber } from "../options.ts";
import { print, printable, progressBar } from "../output.ts";

interface Options extends ServerOptions {
  task?: Map<string, string>;
  team?: string;
  wait: number;
  format: string;
}

function taskPair(text: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, harborName, name] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (!harborName || !name) throw new InvalidArgumentError("It must be HARBOR_NAME=NAME.");
  return earlier.set(harborName, name);
}

export function registerImportHarbor(importCommand: Command): void {
  const command = importCommand
    .command("harbor")
    .description("submit the trials of Harbor jobs, and compare Harbor's rewards with ours; safe to repeat")
    .argument("<jobs-dir>", "a folder of jobs, one job, or one trial")
    .option(
      "--task <harbor-name=name>",
      "for a task that has another name on the service; repeatable",
      taskPair,
    )
    .option("--team <name>", "for admins: the team to submit for")
    .option("--wait <seconds>", "how long to wait for the grades; 0 does not wait", wholeNumber, 3600)
    .addOption(formatOption("text", "json"));

  withServerOptions(command).action(async (jobsDir: string, options: Options) => {
    const { importJobs } = await import("../../harbor/trials/import.ts");
    const { importSummary, rewardDiffers } = await import("../../harbor/trials/summary.ts");
    const { task: tasks, team, wait, format } = options;
    const progress = { onSent: progressBar("Sending"), onGraded: progressBar("Grading") };
    const outcomes = await importJobs(await connect(options), jobsDir, { tasks, team, wait, ...progress });

    const trials = outcomes.map((outcome) => ({ ...outcome, reward_differs: rewardDiffers(outcome) }));
    print(format, { trials }, () => importSummary(outcomes).map(printable).join("\n"));
    const unfinished = outcomes.some(
      ({ outcome, score }) =>
        outcome === "failed" || outcome === "over_budget" || (score === null && wait > 0),
    );
    if (unfinished) process.exitCode = EXIT.failed;
  });
}
