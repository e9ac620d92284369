import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findPostgres, startPostgres } from "../../bench/support/postgres.ts";

export default async function setup({ provide }) {
  const required = Boolean(process.env.CI);
  const server = required || findPostgres() ? await startPostgres() : null;
  if (!server) console.warn("No Postgres server is installed, so the tests use the embedded database only.");
  const scratch = mkdtempSync(join(tmpdir(), "tieout-tests-"));
  provide("postgresUrl", server?.url ?? null);
  provide("scratch", scratch);
  return async () => {
    await server?.stop();
    rmSync(scratch, { recursive: true, force: true });
  };
}
