import type { Command } from "commander";
import type { GenerateOptions } from "../../tasks/generate.ts";
import { MECHANISMS } from "../../tasks/vat-chain/mechanisms.ts";

interface Flags extends GenerateOptions {
  out: string;
  json?: boolean;
}

export function registerGenerate(program: Command): void {
  program
    .command("generate")
    .description("make a new task: its key, its holdout and the agent's inputs")
    .requiredOption("--out <folder>", "a new or empty folder for the task package")
    .option("--family <name>", "the kind of task", "vat-chain")
    .option(
      "--seed <text>",
      "makes the task repeatable, also for whoever guesses it (default: 128 secret bits)",
    )
    .option("--scale <number>", "from 0.02 to 10; 1 is about 1,430 chains and 60 MB", Number, 1)
    .option("--plants <list>", `the faults to plant (default: ${MECHANISMS.join(",")})`, (list) =>
      list.split(",").map((name) => name.trim()),
    )
    .option("--control", "plant nothing, so that every return is right")
    .option("--json", "print the summary as JSON")
    .addHelpText(
      "after",
      `
Give the agent the folder app/ and instruction.md, and nothing else: tests/ holds the answers.

Examples:
  tieout generate --out task
  tieout generate --seed 7 --scale 0.1 --plants cockpit,fx --out small`,
    )
    .action(async ({ out, json, ...options }: Flags) => {
      const { generateTask } = await import("../../tasks/generate.ts");
      const task = await generateTask(options, out);
      const exposure = task.exposure_eur.toLocaleString("en", { minimumFractionDigits: 2 });
      const text = `Wrote a ${task.family} task to ${out}
  planted   ${task.plants.join(", ") || "nothing (a control)"}
  chains    ${task.chains}, in ${task.chain_documents} documents, beside ${task.trap_documents} trap documents
  returns   ${task.returns}, of which ${task.returns_to_amend} must be amended
  exposure  EUR ${exposure}`;
      console.log(json ? JSON.stringify(task) : text);
    });
}
