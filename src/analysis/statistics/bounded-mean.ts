// An interval for the mean of scores between 0 and 1 that holds for very few tasks.
//
// Agents' scores pile up near both ends, so three good tasks often hide a bad fourth. Student's t and
// the bootstrap see no spread then, and claim a precision that is not there. Gaffke's bound allows for
// the unseen task: it adds a worst (or best) possible score to the sample, and takes a quantile of the
// mean under uniformly random weights. For scores of only 0 and 1 that is the Clopper-Pearson interval.
// We take the quantile from the beta distribution with that mean's range, mean and variance, not by
// simulation.
import betaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import type { Interval } from "../schemas.ts";
import { mean, squaredDeviations, TAIL, tidy } from "./summary.ts";

/** One task says nothing of how tasks differ, so it gives no interval. */
export function boundedMeanInterval(scores: readonly number[]): Interval {
  if (scores.length < 2) return null;
  return { low: tidy(lowerBound(scores)), high: tidy(1 - lowerBound(scores.map((score) => 1 - score))) };
}

function lowerBound(scores: readonly number[]): number {
  const highest = scores.reduce((a, b) => Math.max(a, b));
  if (tidy(highest) <= 0) return 0;
  const shares = [0, ...scores.map((score) => score / highest)];
  const centre = mean(shares);
  const variance = squaredDeviations(shares) / (shares.length * (shares.length + 1));
  const concentration = (centre * (1 - centre)) / variance - 1;
  return highest * betaQuantile(TAIL, centre * concentration, (1 - centre) * concentration);
}
