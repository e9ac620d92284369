import { mersenne } from "pure-rand/generator/mersenne";
import type { Interval } from "../schemas.ts";
import { TAIL, tidy } from "./summary.ts";

export const DRAWS = 10_000;

/**
 * Every draw lies between the smallest and the largest unit, and of five units that range misses
 * even the median one time in 16. So fewer than six give no 95% interval.
 */
export const MIN_UNITS = 6;

/** Calls `visit` for each draw with how often each unit was picked. The array is reused. */
export function resample(
  units: number,
  seed: number,
  visit: (picks: Float64Array, draw: number) => void,
): void {
  const random = mersenne(seed);
  const picks = new Float64Array(units);
  const scale = units / 2 ** 32;
  for (let draw = 0; draw < DRAWS; draw++) {
    picks.fill(0);
    for (let pick = 0; pick < units; pick++) (picks[((random.next() >>> 0) * scale) | 0] as number)++;
    visit(picks, draw);
  }
}

/** The 2.5th and 97.5th percentiles, interpolated between neighbours. */
export function percentileInterval(draws: ArrayLike<number>): NonNullable<Interval> {
  const sorted = Float64Array.from(draws).sort();
  const percentile = (share: number) => {
    const position = share * (sorted.length - 1);
    const below = sorted[Math.floor(position)] as number;
    const above = sorted[Math.ceil(position)] as number;
    return tidy(below + (above - below) * (position % 1));
  };
  return { low: percentile(TAIL), high: percentile(1 - TAIL) };
}

/** Values to average, by unit of drawing. A unit is one task, or with `sizes` a cluster of that many. */
export interface Sample {
  totals: readonly number[];
  sizes?: readonly number[];
}

/**
 * Gives the bootstrap interval of each sample's mean. Samples of one length share their draws, which
 * saves most of the random numbers; an interval still depends on its sample and the seed alone.
 */
export function bootstrapMeans(samples: readonly Sample[], seed: number): Map<Sample, Interval> {
  const intervals = new Map<Sample, Interval>(samples.map((sample) => [sample, null]));
  for (const units of new Set(samples.map((sample) => sample.totals.length))) {
    if (units < MIN_UNITS) continue;
    const batch = samples
      .filter((sample) => sample.totals.length === units)
      .map((sample) => ({
        sample,
        totals: Float64Array.from(sample.totals),
        sizes: sample.sizes && Float64Array.from(sample.sizes),
        means: new Float64Array(DRAWS),
      }));
    resample(units, seed, (picks, draw) => {
      for (const { totals, sizes, means } of batch) {
        means[draw] = dot(picks, totals) / (sizes ? dot(picks, sizes) : units);
      }
    });
    for (const { sample, means } of batch) intervals.set(sample, percentileInterval(means));
  }
  return intervals;
}

/** Two running sums, which a processor can add at the same time. */
function dot(left: Float64Array, right: Float64Array): number {
  let even = 0;
  let odd = 0;
  let index = 1;
  for (; index < left.length; index += 2) {
    even += (left[index - 1] as number) * (right[index - 1] as number);
    odd += (left[index] as number) * (right[index] as number);
  }
  if (index === left.length) even += (left[index - 1] as number) * (right[index - 1] as number);
  return even + odd;
}
