import { z } from "zod";
import { analysedSolverSchema, intervalSchema, metricSchema, sourceSchema } from "../schemas.ts";

function perUsageField<T extends z.ZodType>(value: T) {
  return z.object({
    cost_usd: value,
    input_tokens: value,
    cached_tokens: value,
    output_tokens: value,
    wall_seconds: value,
    model_calls: value,
    tool_calls: value,
    peak_memory_mb: value,
  });
}

const performanceSchema = z.object({
  tasks: z.int().describe("Tasks with an attempt that counts"),
  score: z.number().nullable().describe("The mean over tasks of the mean over attempts, from 0 to 1"),
  interval: intervalSchema,
  pass_rate: z.number().nullable(),
  components: z.record(z.string(), z.number()),
});
export type Performance = z.infer<typeof performanceSchema>;

const standingSchema = performanceSchema.extend({
  rerun_sd: z
    .number()
    .nullable()
    .describe("Standard deviation between attempts on one task; null without reruns"),
  controls: performanceSchema.nullable().describe("Control tasks, which count in no other mean"),
  attempts: z
    .object({
      graded: z.int(),
      pending: z.int().describe("Queued or being graded"),
      failed: z.int().describe("Tieout could not grade them"),
      outdated: z.int().describe("Graded under a task or rubric version that is no longer in force"),
    })
    .describe("On all tasks, controls included. Only `graded` count in the means"),
  usage: perUsageField(z.number().nullable()).describe(
    "The mean per attempt, but the highest peak_memory_mb. Unknown is null",
  ),
  usage_coverage: perUsageField(z.number()).describe("The share of attempts behind each figure of `usage`"),
  cost_basis: z
    .enum(["reported", "estimated"])
    .nullable()
    .describe("`estimated` if any attempt's cost comes from the price list"),
});
export type Standing = z.infer<typeof standingSchema>;

const rowSchema = z.object({
  rank: z.int().nullable().describe("Equal scores share a rank. Null until the solver has every task"),
  solver: analysedSolverSchema,
  ...standingSchema.shape,
  missing_tasks: z.int().describe("Tasks of the suite, controls included, with no attempt that counts"),
  frontier: z
    .boolean()
    .describe("No other ranked solver is as cheap and as good, and better in one of the two"),
});
export type LeaderboardRow = z.infer<typeof rowSchema>;

export const leaderboardSchema = z.object({
  suite: z.string().nullable().describe("Null while there is no suite"),
  suites: z.array(z.string()).describe("Every suite of this source"),
  source: sourceSchema,
  metric: metricSchema,
  tasks: z.int().describe("How many tasks the suite has, without controls"),
  control_tasks: z.int(),
  rubrics: z.array(z.object({ family: z.string(), version: z.int() })).describe("The versions in force"),
  rows: z.array(rowSchema).describe("Ranked solvers, best first; then the others"),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;
