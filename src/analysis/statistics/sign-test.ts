import binomialCdf from "@stdlib/stats-base-dists-binomial-cdf";
import type { SignTest } from "../comparison/schema.ts";
import { tidy } from "./summary.ts";

/** The exact two-sided sign test. On differences of verdicts it is McNemar's exact test. */
export function signTest(differences: readonly number[]): SignTest {
  const higher = differences.filter((difference) => tidy(difference) > 0).length;
  const lower = differences.filter((difference) => tidy(difference) < 0).length;
  const p = Math.abs(higher - lower) <= 1 ? 1 : 2 * binomialCdf(Math.min(higher, lower), higher + lower, 0.5);
  return { higher, lower, tied: differences.length - higher - lower, p, p_holm: p };
}

/** Holm's step-down adjustment (Holm 1979). Sets `p_holm` on each test of the family. */
export function adjustByHolm(family: readonly Pick<SignTest, "p" | "p_holm">[]): void {
  let adjusted = 0;
  for (const [index, test] of family.toSorted((a, b) => a.p - b.p).entries()) {
    adjusted = Math.min(1, Math.max(adjusted, test.p * (family.length - index)));
    test.p_holm = adjusted;
  }
}
