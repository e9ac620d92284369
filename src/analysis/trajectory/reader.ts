import pLimit from "p-limit";
import { Piscina } from "piscina";
import { TieoutError } from "../../errors.ts";
import { packagePath } from "../../paths.ts";
import type { Usage } from "../../usage.ts";
import type { AnalysisOptions } from "./analyse.ts";
import type { Answer } from "./reader-thread.ts";
import type { TrajectoryAnalysis } from "./schema.ts";

const THREADS = 2;
const LIMITS = { seconds: 60, heapMb: 1024 };

/** Reads uploaded trajectories off the calling thread, where an overrun of time or memory can be stopped. */
export function createTrajectoryReader({ seconds, heapMb } = LIMITS) {
  const pool = new Piscina({
    filename: packagePath("dist/src/analysis/trajectory/reader-thread.js"),
    name: "usage",
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: 30_000,
    atomics: "disabled",
    resourceLimits: { maxOldGenerationSizeMb: heapMb },
  });
  // Waiting here and not in the pool keeps the wait out of the time limit.
  const inTurn = pLimit(THREADS);

  async function run<Value>(name: string, request: object): Promise<Value> {
    const signal = AbortSignal.timeout(seconds * 1000);
    const answer: Answer<Value> = await pool.run(request, { name, signal }).catch((error) => {
      if (!signal.aborted && error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      return {
        refusal: `The trajectory takes more than ${signal.aborted ? `${seconds} s` : `${heapMb} MB`} to read.`,
      };
    });
    if ("refusal" in answer) throw new TieoutError("invalid_trajectory", answer.refusal);
    return answer.value;
  }

  return {
    /** Also settles whether the trajectory can be accepted. */
    usage: (bytes: Uint8Array) => inTurn(() => run<Usage>("usage", { bytes })),
    analyse: (bytes: Uint8Array, options: AnalysisOptions = {}) =>
      inTurn(() => run<TrajectoryAnalysis>("analyse", { bytes, ...options })),
    close: () => pool.destroy(),
  };
}
