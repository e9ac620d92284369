// A backup is gzipped JSON Lines, the same from either database: a header with the last migration,
// rows in batches by table, and a closing line. It is restored at that migration and then migrated
// forward, so a backup opens in every later release. The queue is not in it: the rows say what waits.
import type postgres from "postgres";
import { TieoutError } from "../errors.ts";
import { one, type Sql } from "./database.ts";
import type { Waiting } from "./submissions.ts";

const FORMAT = "tieout-backup";
const NOT_BACKED_UP = ["migrations", "workers"];
/** Rows of these tables are large, so they travel few at a time. */
const BATCH_ROWS: Record<string, number> = { blob_chunks: 1, grades: 20, tool_runs: 20 };

export interface BackupHeader {
  format: typeof FORMAT;
  migration: number;
}
/** `rows` stays JSON text throughout, so that no number passes through a float. */
type Line = BackupHeader | { table: string; rows: string } | { end: true };

/** One snapshot, so a service on a Postgres server may keep running. */
export async function writeBackup(sql: postgres.Sql, write: (line: string) => Promise<void>): Promise<void> {
  const put = (line: Line) => write(`${JSON.stringify(line)}\n`);
  await sql.begin("isolation level repeatable read read only", async (tx) => {
    const migration = await lastMigration(tx);
    if (migration === 0) throw new TieoutError("not_found", "The database holds nothing of Tieout's.");
    await put({ format: FORMAT, migration });
    for (const table of await tablesParentsFirst(tx)) {
      await tx`declare backup no scroll cursor for select to_json(t)::text as row from ${tx(table)} t`;
      for (;;) {
        const rows = await tx.unsafe<{ row: string }[]>(`fetch ${BATCH_ROWS[table] ?? 500} from backup`);
        if (rows.length === 0) break;
        await put({ table, rows: `[${rows.map(({ row }) => row).join(",")}]` });
      }
      await tx`close backup`;
    }
    await put({ end: true });
  });
}

export function readHeader(line: string | undefined): BackupHeader {
  if (!line?.startsWith(`{"format":"${FORMAT}"`))
    throw new TieoutError("invalid_request", "This is no Tieout backup.");
  return JSON.parse(line);
}

/** In a transaction, into a database that is at the header's migration and has never been served. */
export async function readBackup(tx: Sql, header: BackupHeader, lines: AsyncIterable<string>): Promise<void> {
  const tables = await tablesParentsFirst(tx);
  await refuseUnlessNew(tx, header, tables);
  await tx`set constraints all deferred`;
  // Derived tables are in the backup, so their triggers must not fill them a second time.
  for (const table of tables) await tx`alter table ${tx(table)} disable trigger user`;
  let complete = false;
  for await (const text of lines) {
    const line: Line = JSON.parse(text);
    complete = "end" in line;
    if (!("table" in line)) continue;
    await tx`
        insert into ${tx(line.table)} overriding system value
        select * from json_populate_recordset(null::${tx(line.table)}, ${line.rows}::text::json)`;
  }
  if (!complete) throw new TieoutError("invalid_request", "The backup ends early. Nothing was restored.");
  await tx`set constraints all immediate`;
  for (const table of tables) await tx`alter table ${tx(table)} enable trigger user`;
  await advanceSequences(tx);
}

/** What a restored database must queue again. */
export async function waitingWork(tx: Sql) {
  return {
    submissions: await tx<Waiting[]>`
      update submissions set status = 'queued' where status in ('queued', 'grading') returning id, turn`,
    regrades: await tx<{ id: string; submissions: string[] }[]>`
      select r.id, array_agg(submission_id::text) as submissions
      from regrades r join regrade_items on regrade_id = r.id
      where r.state = 'open' and new_grade_id is null and error is null group by r.id`,
  };
}

async function refuseUnlessNew(tx: Sql, header: BackupHeader, tables: string[]): Promise<void> {
  const migration = await lastMigration(tx);
  if (header.migration > migration) {
    throw new TieoutError("invalid_request", "A later release of Tieout made this backup. Upgrade this one.");
  }
  let used = migration > header.migration;
  for (const table of tables) used ||= (await tx`select from ${tx(table)} limit 1`).count > 0;
  if (used)
    throw new TieoutError("conflict", "The database is in use. Restore into a new database or data folder.");
}

async function lastMigration(tx: Sql): Promise<number> {
  return (await one(tx<{ last: number }[]>`select coalesce(max(number), 0) as last from migrations`)).last;
}

async function advanceSequences(tx: Sql): Promise<void> {
  const counters = await tx<{ table_name: string; column_name: string }[]>`
    select table_name::text, column_name::text from information_schema.columns
    where table_schema = current_schema() and is_identity = 'YES'`;
  for (const { table_name, column_name } of counters) {
    await tx`
      select setval(pg_get_serial_sequence(${table_name}, ${column_name}), max(${tx(column_name)}))
      from ${tx(table_name)}`;
  }
}

/** Each table after those that it refers to. Deferrable references, which close the cycles, set no order. */
async function tablesParentsFirst(tx: Sql): Promise<string[]> {
  const rows = await tx<{ name: string }[]>`
    with recursive depths as (
      select oid, 0 as depth from pg_class where relkind = 'r' and relnamespace = current_schema()::regnamespace
      union all
      select conrelid, depth + 1 from depths join pg_constraint on confrelid = depths.oid
      where contype = 'f' and not condeferrable and conrelid <> confrelid)
    select relname::text as name from depths join pg_class using (oid)
    where relname <> all(${NOT_BACKED_UP}) group by relname order by max(depth), relname`;
  return rows.map((row) => row.name);
}
