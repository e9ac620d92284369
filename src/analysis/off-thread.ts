import { Piscina } from "piscina";
import { TieoutError } from "../errors.ts";
import { packagePath } from "../paths.ts";
import type { Answer, Jobs } from "./thread.ts";

const TIME_LIMIT_SECONDS = 120;
const HEAP_MB = 1024;
const MAX_WAITING = 32;

/** Started on first use. An idle thread does not keep the process alive. */
let pool: Piscina | undefined;

/** Does the analysis's long work in a thread, so that the API goes on answering. */
export async function offThread<Job extends keyof Jobs>(
  job: Job,
  input: Parameters<Jobs[Job]>[0],
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  pool ??= new Piscina({
    filename: packagePath("dist/src/analysis/thread.js"),
    minThreads: 1,
    maxThreads: 2,
    idleTimeout: 60_000,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  if (pool.queueSize >= MAX_WAITING) {
    throw new TieoutError("unavailable", "Too many analyses are waiting. Try again in a moment.");
  }
  const signal = AbortSignal.timeout(TIME_LIMIT_SECONDS * 1000);
  const answer: Answer<Awaited<ReturnType<Jobs[Job]>>> = await pool
    .run({ job, input }, { signal })
    .catch((error) => {
      if (!signal.aborted && error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      throw new TieoutError(
        "too_large",
        `The analysis needs more than ${TIME_LIMIT_SECONDS} seconds or ${HEAP_MB} MB. Ask for less at once.`,
      );
    });
  if ("refusal" in answer) throw new TieoutError(answer.refusal.code, answer.refusal.message);
  return answer.value;
}
