// The child process of embedded.ts. It lives exactly as long as its parent keeps the channel open.
import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGLiteSocketServer } from "@electric-sql/pglite-socket";
import { openDurablePglite } from "./durable-pglite.ts";

const [dataDir = "", socketPath = ""] = process.argv.slice(2);

// A service manager signals every process at once; the parent needs the database while it drains.
process.on("SIGTERM", () => {});
// The data folder may be one that others can read, and the database holds the keys.
process.umask(0o077);

const db = await openDurablePglite(join(dataDir, "db"));
rmSync(socketPath, { force: true });
mkdirSync(dirname(socketPath), { recursive: true });
const server = new PGLiteSocketServer({ db, path: socketPath });
await server.start();

async function stop() {
  await server.stop();
  await db.close();
  rmSync(dirname(socketPath), { recursive: true, force: true });
  process.exit();
}

if (process.connected) {
  process.once("disconnect", stop);
  process.send?.("ready");
} else {
  await stop();
}
