import type { Sql } from "./database.ts";

type Milestone = "starter suite";

/** True for the one caller that gets there first. */
export async function reach(sql: Sql, name: Milestone): Promise<boolean> {
  return (await sql`insert into milestones (name) values (${name}) on conflict do nothing`).count > 0;
}

export async function reached(sql: Sql, name: Milestone): Promise<boolean> {
  return (await sql`select from milestones where name = ${name}`).count > 0;
}
