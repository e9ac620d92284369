import type { Command } from "commander";
import { dataOption } from "../options.ts";

const load = async (data: string) => ({
  config: (await import("../../config.ts")).readConfig(process.env, data),
  ...(await import("../../jobs/backup.ts")),
});

export function registerBackup(program: Command): void {
  program
    .command("backup")
    .summary("write the whole database to a file")
    .description(
      "Write the database in DATABASE_URL, or else the embedded one, to a file. It holds the keys.\n" +
        "A service on a Postgres server may keep running; one on the embedded database must be stopped.",
    )
    .argument("<file>", "a new file")
    .addOption(dataOption())
    .action(async (file: string, options: { data: string }) => {
      const { config, backUp } = await load(options.data);
      await backUp(config, file);
      console.log(`Backed up to ${file}.`);
    });

  program
    .command("restore")
    .summary("load a backup into a new database")
    .description(
      "Load a backup of either kind of database into a new one: that in DATABASE_URL, or else an embedded one.",
    )
    .argument("<file>")
    .addOption(dataOption())
    .action(async (file: string, options: { data: string }) => {
      const { config, restore } = await load(options.data);
      await restore(config, file);
      console.log(`Restored into ${config.databaseUrl ? "the database in DATABASE_URL" : config.dataDir}.`);
    });
}
