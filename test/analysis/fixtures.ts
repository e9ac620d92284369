import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { compare } from "../../src/analysis/comparison/compare.ts";
import { labelled } from "../../src/analysis/solvers.ts";
import { usageSchema } from "../../src/usage.ts";

export function randomFrom(seed) {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}

export const normalFrom = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function attempt(task, score, { usage, ...rest } = {}) {
  return {
    task: String(task),
    control: false,
    cluster: null,
    score,
    resolved: score >= 0.8,
    components: {},
    usage: usage ? usageSchema.parse(usage) : null,
    costEstimated: false,
    reading: null,
    ...rest,
  };
}

export const solver = (harness, model = "m") =>
  labelled({ id: `id-${harness}-${model}`, team: "t", harness, harness_version: null, model, config: {} });

export const matchup = (baseline, candidate, metric = "score") => ({
  suite: "s",
  metric,
  baseline: { solver: solver("old"), attempts: baseline },
  candidate: { solver: solver("new"), attempts: candidate },
});

export const compareAll = (matchups, seed = 0) => compare({ source: "graded", seed, matchups }).comparisons;

export const compareTwo = (baseline, candidate, seed = 0) =>
  compareAll([matchup(baseline, candidate)], seed)[0];
