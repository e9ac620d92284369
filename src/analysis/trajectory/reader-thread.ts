import { TieoutError } from "../../errors.ts";
import { type AnalysisOptions, analyseTrajectory } from "./analyse.ts";
import { parseTrajectory, usageOf } from "./atif.ts";

/** An error's class does not survive the way between threads. */
export type Answer<Value> = { value: Value } | { refusal: string };

function answer<Value>(work: () => Value): Answer<Value> {
  try {
    return { value: work() };
  } catch (error) {
    if (error instanceof TieoutError) return { refusal: error.message };
    throw error;
  }
}

export function usage({ bytes }: { bytes: Uint8Array }) {
  return answer(() => usageOf(parseTrajectory(bytes)));
}

export function analyse({ bytes, ...options }: { bytes: Uint8Array } & AnalysisOptions) {
  return answer(() => analyseTrajectory(parseTrajectory(bytes), options));
}
