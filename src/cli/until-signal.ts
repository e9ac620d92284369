import type { Logger } from "pino";

/** Resolves at the first SIGTERM or SIGINT. A second one ends the process at once; its jobs go to another worker. */
export function nextSignal(): Promise<string> {
  return new Promise((resolve) => {
    let firstAt: number | undefined;
    for (const name of ["SIGTERM", "SIGINT"]) {
      process.on(name, () => {
        // npm passes on a Ctrl-C that the terminal has sent us already.
        if (firstAt !== undefined && Date.now() - firstAt > 1000) process.exit(1);
        firstAt ??= Date.now();
        resolve(name);
      });
    }
  });
}

export async function runUntilSignal(
  log: Logger,
  started: Promise<{ close(): Promise<void> }>,
): Promise<void> {
  const signal = nextSignal();
  const running = await started;
  log.info({ signal: await signal }, "draining");
  await running.close();
  log.info("stopped");
}
