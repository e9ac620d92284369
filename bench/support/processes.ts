// The built command in processes of its own, as an operator runs it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "../../src/paths.ts";

export const CLI = packagePath("dist/bin/main.js");

export type Daemon = ReturnType<typeof startDaemon>;

/** Its log is kept, for a report of what went wrong. */
export function startDaemon(args: string[], env: NodeJS.ProcessEnv) {
  let log = "";
  let child: ChildProcess;

  function start(): void {
    child = spawn(process.execPath, [CLI, ...args], {
      env: { ...process.env, ...env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        log = (log + chunk).slice(-20_000);
      });
    }
  }

  const isRunning = () => child.exitCode === null && child.signalCode === null;

  start();
  return {
    start,
    isRunning,
    pid: () => child.pid,
    log: () => log,
    /** Gives the exit code. */
    async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
      if (isRunning() && child.kill(signal)) await once(child, "exit");
      return child.exitCode;
    },
  };
}

/** Looks until `look` gives something. An error counts as "not yet". */
export async function until<Found>(what: string, seconds: number, look: () => Promise<Found>, everyMs = 100) {
  const deadline = Date.now() + seconds * 1000;
  for (let cause: unknown; ; await sleep(everyMs)) {
    const found = await look().catch((error) => {
      cause = error;
    });
    if (found) return found;
    if (Date.now() > deadline) throw new Error(`Waited ${seconds} s for ${what}`, { cause });
  }
}
