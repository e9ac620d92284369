import { type Command, Option } from "commander";
import { TieoutError } from "../../errors.ts";

interface Options {
  window?: string;
  deliverable?: string[];
  format: "text" | "json";
}

export function registerTrajectory(program: Command): void {
  program
    .command("trajectory")
    .description(
      "show a run's tool errors, stalls and deliverables, and replay it in a smaller context window",
    )
    .argument("<file>", "a trajectory in ATIF 1.x, such as a Harbor trial's agent/trajectory.json")
    .option("--window <tokens>", "the context window of the replay (default: 131072)")
    .option(
      "--deliverable <name>",
      "a file to watch for; repeatable (default: every file below a folder named out)",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .addOption(new Option("--format <format>", "what to print").choices(["text", "json"]).default("text"))
    .action(async (file: string, options: Options) => {
      const [{ readTrajectoryFile }, { analyseTrajectory }, { windowSchema }, { summariseTrajectory }] =
        await Promise.all([
          import("../../analysis/trajectory/file.ts"),
          import("../../analysis/trajectory/analyse.ts"),
          import("../../analysis/trajectory/schema.ts"),
          import("../../analysis/trajectory/summary.ts"),
        ]);
      const window = windowSchema.optional().safeParse(options.window);
      if (!window.success) {
        const range = `${windowSchema.minValue} to ${windowSchema.maxValue}`;
        throw new TieoutError(
          "invalid_request",
          `--window takes a whole number from ${range}, not "${options.window}".`,
        );
      }
      const { trajectory } = await readTrajectoryFile(file);
      const analysis = analyseTrajectory(trajectory, {
        window: window.data,
        deliverables: options.deliverable,
      });
      console.log(options.format === "json" ? JSON.stringify(analysis) : summariseTrajectory(analysis));
    });
}
