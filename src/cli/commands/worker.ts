import type { Command } from "commander";
import { dataOption } from "../options.ts";
import { runUntilSignal } from "../until-signal.ts";

export function registerWorker(program: Command): void {
  program
    .command("worker")
    .summary("grade from the queue of a shared database")
    .description(
      "Grade from the queue of the Postgres server in DATABASE_URL. The data folder holds only a cache.",
    )
    .addOption(dataOption())
    .action(async (options: { data: string }, command: Command) => {
      const [{ readConfig }, { createLogger }, { openService }, { startWorker }] = await Promise.all([
        import("../../config.ts"),
        import("../../log.ts"),
        import("../../jobs/service.ts"),
        import("../../jobs/worker.ts"),
      ]);
      const config = readConfig(process.env, options.data);
      if (!config.databaseUrl) {
        command.error(
          "error: a worker needs DATABASE_URL. With the embedded database, `tieout serve` grades too",
        );
      }
      const log = createLogger(config);
      const start = async () => {
        const service = await openService(config, log);
        const worker = await startWorker(service);
        return { close: () => worker.stop().finally(service.close) };
      };
      await runUntilSignal(log, start());
    });
}
