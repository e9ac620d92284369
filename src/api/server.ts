import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Config } from "../config.ts";
import { ADMIN_TOKEN_FILE } from "../defaults.ts";
import { openService, type Service } from "../jobs/service.ts";
import { planStarterSuite } from "../jobs/starter-suite.ts";
import { startWorker } from "../jobs/worker.ts";
import { createLogger } from "../log.ts";
import { ADMIN } from "../schemas/tokens.ts";
import { lock } from "../store/locks.ts";
import { hasAdminToken, issueToken } from "../store/tokens.ts";
import { buildApp } from "./app.ts";
import { listen } from "./listen.ts";

export type Server = Awaited<ReturnType<typeof startServer>>;

export async function startServer(
  config: Config,
  { host, port, worker: withWorker }: { host: string; port: number; worker: boolean },
  log = createLogger(config),
) {
  const service = await openService(config, log);
  const app = await buildApp(service);
  let worker: Awaited<ReturnType<typeof startWorker>> | undefined;

  /** Requests in flight and running jobs finish first. */
  async function close(): Promise<void> {
    // A connection that was busy when closing began would otherwise stay open until its client left.
    const sweep = setInterval(() => app.server.closeIdleConnections(), 100);
    await worker?.stop();
    await app.close();
    clearInterval(sweep);
    await service.close();
  }

  try {
    await ensureAdminToken(service);
    await planStarterSuite(service);
    if (withWorker) worker = await startWorker(service);
    const url = await listen(app, host, port);
    return { url, service, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Into a file that only the operator can read, since logs travel. */
async function ensureAdminToken({ sql, config, log }: Service): Promise<void> {
  if (config.adminToken) return;
  await sql.begin(async (tx) => {
    await lock(tx, "admin token");
    if (await hasAdminToken(tx)) return;
    const { token } = await issueToken(tx, { ...ADMIN, label: "made at start" });
    const file = join(config.dataDir, ADMIN_TOKEN_FILE);
    await rm(file, { force: true });
    await writeFile(file, `${token}\n`, { mode: 0o600, flush: true });
    log.info(`made an admin token: it is in ${file}`);
  });
}
