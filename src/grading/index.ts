import { LIMITS } from "../files/limits.ts";
import type { Sandbox } from "../sandbox/types.ts";
import { graderOn } from "./grader.ts";
import { inspectorOn } from "./inspector.ts";
import { type JobLimits, startThreads } from "./threads.ts";
import type { Grader, Inspector } from "./types.ts";

const JOB_LIMITS: JobLimits = { seconds: 60, memoryMb: 1024 };

export interface GraderOptions {
  sandbox: Sandbox;
  /** How many threads read files, and how many tools run at once. */
  slots: number;
}

export function createGrader({ sandbox, slots }: GraderOptions): Grader {
  return graderOn(
    startThreads({ most: slots, atOnce: slots, limits: JOB_LIMITS, warm: true }),
    sandbox,
    slots,
  );
}

export function createInspector(): Inspector {
  const start = (atOnce: number) => startThreads({ most: 1, atOnce, limits: JOB_LIMITS, warm: false });
  return inspectorOn(start(0), start(1));
}
