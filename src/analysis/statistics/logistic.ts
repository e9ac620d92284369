/** An outcome at `x`, in the unit of drawing numbered `unit`. */
export interface Observation {
  unit: number;
  x: number;
  outcome: boolean;
}

export interface LogisticFit {
  intercept: number;
  slope: number;
}

const MAX_STEPS = 200;
/** Newton's method doubles its digits with each step, so after a step this small about 12 are right. */
const LAST_STEP = 1e-6;

/**
 * The maximum-likelihood logistic curve, with each observation counted `weights[unit]` times.
 * Null where there is none: with one class only, or classes that some threshold on x separates.
 */
export function fitLogistic(
  observations: readonly Observation[],
  weights: ArrayLike<number>,
  start: LogisticFit = { intercept: 0, slope: 0 },
): LogisticFit | null {
  const counted = observations.filter(({ unit }) => weights[unit] !== 0);
  if (!classesOverlap(counted)) return null;
  let fit = start;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const step = newtonStep(counted, weights, fit);
    // A whole step can overshoot. Shortened like this, by the most that it changes any log odds, it cannot.
    let reach = 0;
    for (const { x } of counted) reach = Math.max(reach, Math.abs(step.intercept + step.slope * x));
    if (!Number.isFinite(reach)) return null;
    const stride = reach < LAST_STEP ? 1 : Math.log1p(reach) / reach;
    fit = { intercept: fit.intercept + stride * step.intercept, slope: fit.slope + stride * step.slope };
    if (reach < LAST_STEP) return fit;
  }
  return null;
}

function classesOverlap(observations: readonly Observation[]): boolean {
  const yes = { low: Number.POSITIVE_INFINITY, high: Number.NEGATIVE_INFINITY };
  const no = { ...yes };
  for (const { x, outcome } of observations) {
    const range = outcome ? yes : no;
    if (x < range.low) range.low = x;
    if (x > range.high) range.high = x;
  }
  return yes.low < no.high && no.low < yes.high;
}

function newtonStep(
  observations: readonly Observation[],
  weights: ArrayLike<number>,
  fit: LogisticFit,
): LogisticFit {
  let residuals = 0;
  let residualsByX = 0;
  let information = 0;
  let informationByX = 0;
  let informationByXX = 0;
  for (const { unit, x, outcome } of observations) {
    const weight = weights[unit] as number;
    const chance = 1 / (1 + Math.exp(-fit.intercept - fit.slope * x));
    const residual = weight * (Number(outcome) - chance);
    const variance = weight * chance * (1 - chance);
    residuals += residual;
    residualsByX += residual * x;
    information += variance;
    informationByX += variance * x;
    informationByXX += variance * x * x;
  }
  const determinant = information * informationByXX - informationByX ** 2;
  return {
    intercept: (informationByXX * residuals - informationByX * residualsByX) / determinant,
    slope: (information * residualsByX - informationByX * residuals) / determinant,
  };
}
