import type { RubricSettings } from "../grading/types.ts";
import type { Rubric } from "../schemas/rubrics.ts";
import { one, type Sql, where } from "./database.ts";

/** Newest first. */
export function listRubrics(sql: Sql, family?: string): Promise<Rubric[]> {
  return sql<Rubric[]>`
    select * from rubrics ${where(sql, [family !== undefined && sql`family = ${family}`])}
    order by family, version desc`;
}

/** The caller holds the rubrics lock. */
export function insertRubric(
  tx: Sql,
  rubric: { family: string; revision: number; settings: RubricSettings; reason: string | null },
): Promise<Rubric> {
  return one(tx<Rubric[]>`
    insert into rubrics (family, version, revision, settings, reason)
    select ${rubric.family}, coalesce(max(version), 0) + 1, ${rubric.revision},
      ${JSON.stringify(rubric.settings)}::text::json, ${rubric.reason}
    from rubrics where family = ${rubric.family}
    returning *`);
}

/** The one that the family's tasks use, so that a version still in preview does not slip into force. */
export async function rubricForNewTask(sql: Sql, family: string, revision: number): Promise<number> {
  const { version } = await one(sql<{ version: number }[]>`
    select version from rubrics r where family = ${family} and revision = ${revision}
    order by exists (select from tasks t where t.family = r.family and t.rubric_version = r.version) desc,
      version desc
    limit 1`);
  return version;
}
