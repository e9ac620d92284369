import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { CLI } from "./processes.ts";

export interface Measurement {
  seconds: number;
  peakMb?: number;
}

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;
}

export async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function medianOf(runs: number, work: (run: number) => Promise<unknown>): Promise<Measurement> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) times.push(await secondsOf(() => work(run)));
  return { seconds: quantile(times, 0.5) };
}

/** VmRSS is now, VmHWM the peak so far. 0 once the process has ended. */
export function memoryMb(pid: number | undefined, field: "VmRSS" | "VmHWM"): number {
  try {
    return (
      Number(RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024
    );
  } catch {
    return 0;
  }
}

/** Whole processes: the median time, and the highest peak memory of the process itself. */
export async function timeProcess(runs: number, program: string, args: (run: number) => string[], env = {}) {
  let peakMb = 0;
  const { seconds } = await medianOf(runs, async (run) => {
    const child = spawn(program, args(run), {
      env: { ...process.env, ...env },
      stdio: ["ignore", "ignore", "pipe"],
    });
    const watch = setInterval(() => {
      peakMb = Math.max(peakMb, memoryMb(child.pid, "VmHWM"));
    }, 20);
    const [[code], errors] = await Promise.all([once(child, "exit"), text(child.stderr)]).finally(() =>
      clearInterval(watch),
    );
    if (code !== 0) throw new Error(`${program} ${args(run).join(" ")} failed: ${errors}`);
  });
  return { seconds, peakMb };
}

export function timeTieout(runs: number, args: string[] | ((run: number) => string[]), env = {}) {
  return timeProcess(
    runs,
    process.execPath,
    (run) => [CLI, ...(Array.isArray(args) ? args : args(run))],
    env,
  );
}
