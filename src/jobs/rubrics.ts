import { isDeepStrictEqual } from "node:util";
import type { Logger } from "pino";
import type postgres from "postgres";
import { FAMILIES } from "../../graders/registry.ts";
import { describeIssues, TieoutError } from "../errors.ts";
import type { NewRubric, Rubric } from "../schemas/rubrics.ts";
import { lock } from "../store/locks.ts";
import { insertRubric, listRubrics } from "../store/rubrics.ts";

/** New grader code gets a rubric version of its own, with the operator's settings where they still fit. */
export async function registerRevisions(sql: postgres.Sql, log: Logger): Promise<void> {
  await sql.begin(async (tx) => {
    await lock(tx, "rubrics");
    for (const { name: family, revision, settingsSchema, defaultSettings } of FAMILIES) {
      const known = await listRubrics(tx, family);
      if (known.some((rubric) => rubric.revision === revision)) continue;
      const settings = settingsSchema.safeParse(known[0]?.settings).data ?? defaultSettings;
      const reason = `Grader revision ${revision}`;
      const { version } = await insertRubric(tx, { family, revision, settings, reason });
      if (known.length > 0)
        log.warn({ family, revision, version }, "new grader revision: regrade to put it in force");
    }
  });
}

/** Publishing changes no score: a version comes into force when a regrade under it is applied. */
export function publishRubric(
  sql: postgres.Sql,
  change: NewRubric,
): Promise<{ rubric: Rubric; created: boolean }> {
  const family = FAMILIES.find(({ name }) => name === change.family);
  if (!family) {
    const names = FAMILIES.map(({ name }) => name).join(", ");
    throw new TieoutError("invalid_rubric", `There is no family "${change.family}". There are: ${names}.`);
  }
  return sql.begin(async (tx) => {
    await lock(tx, "rubrics");
    const latest = (await listRubrics(tx, family.name)).find(({ revision }) => revision === family.revision);
    const base = latest?.settings ?? family.defaultSettings;
    const parsed = family.settingsSchema.safeParse({
      weights: { ...base.weights, ...change.weights },
      tolerances: { ...base.tolerances, ...change.tolerances },
      limits: { ...base.limits, ...change.limits },
    });
    if (!parsed.success) throw new TieoutError("invalid_rubric", describeIssues(parsed.error.issues));
    if (latest && isDeepStrictEqual(parsed.data, latest.settings)) return { rubric: latest, created: false };
    const { name, revision } = family;
    const row = { family: name, revision, settings: parsed.data, reason: change.reason ?? null };
    return { rubric: await insertRubric(tx, row), created: true };
  });
}
