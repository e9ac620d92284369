/** For one results file. */
export const RESULT_LIMITS = {
  bytes: 32 * 2 ** 20,
  lines: 200_000,
  columns: 200,
  solvers: 1000,
} as const;
