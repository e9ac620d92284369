// What the leaderboard and the comparisons have in common.
import { z } from "zod";

const SOURCES = ["graded", "self_reported"] as const;
export const sourceSchema = z
  .enum(SOURCES)
  .describe("Tieout's own grades, or results graded elsewhere. The two are never mixed");
export type Source = z.infer<typeof sourceSchema>;

export const metricSchema = z
  .enum(["score", "f2pf", "resolved"])
  .describe("What `score` measures: a grade, the share of fail-to-pass tests passed, or the verdict alone");
export type Metric = z.infer<typeof metricSchema>;

export const METRIC_NAMES: Record<Metric, string> = {
  score: "score",
  f2pf: "F2PF",
  resolved: "resolved rate",
};

export const intervalSchema = z
  .object({ low: z.number(), high: z.number() })
  .nullable()
  .describe("95%; null where the data cannot give one");
export type Interval = z.infer<typeof intervalSchema>;

export const analysedSolverSchema = z.object({
  id: z.string(),
  label: z.string().describe("One line that tells this solver from the team's others"),
  team: z.string().nullable(),
  harness: z.string().nullable(),
  harness_version: z.string().nullable(),
  model: z.string().nullable(),
  config: z.record(z.string(), z.unknown()).nullable().describe("Null for another team's solver"),
});
export type Solver = z.infer<typeof analysedSolverSchema>;

const perMillion = z.number().nonnegative().max(1e6);

export const priceSchema = z.strictObject({
  input: perMillion.describe("USD per million input tokens that were not cached"),
  cached: perMillion.describe("USD per million cached input tokens"),
  output: perMillion.describe("USD per million output tokens"),
});
export type Price = z.infer<typeof priceSchema>;
