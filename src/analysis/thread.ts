// Runs in a thread of off-thread.ts. Each job loads only what it needs.
import { type ErrorCode, TieoutError } from "../errors.ts";
import type { ComparisonRequest } from "./comparison/compare.ts";
import type { Leaderboard } from "./leaderboard/schema.ts";
import type { Defaults } from "./results/identity.ts";

const jobs = {
  compare: async (request: ComparisonRequest) => (await import("./comparison/compare.ts")).compare(request),
  readResults: async ({ bytes, defaults }: { bytes: Uint8Array; defaults: Defaults }) =>
    (await import("./results/pack.ts")).packResults(bytes, defaults),
  workbook: async (board: Leaderboard): Promise<Uint8Array> =>
    (await import("./leaderboard/export.ts")).leaderboardWorkbook(board),
};
export type Jobs = typeof jobs;

/** An error loses its class between threads, so a refusal travels as data. */
export type Answer<T> = { value: T } | { refusal: { code: ErrorCode; message: string } };

export default async function run({
  job,
  input,
}: {
  job: keyof Jobs;
  input: never;
}): Promise<Answer<unknown>> {
  try {
    return { value: await jobs[job](input) };
  } catch (error) {
    if (!(error instanceof TieoutError)) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}
