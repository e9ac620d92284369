import type { Solver } from "../schemas/submissions.ts";
import { one, type Sql } from "./database.ts";

export type SolverFacts = Omit<Solver, "id">;

/** The solver under alias `solver`, as the API shows it. */
export const solverJson = (sql: Sql) => sql`
  json_build_object('id', solver.id, 'team', solver.team, 'harness', solver.harness,
    'harness_version', solver.harness_version, 'model', solver.model, 'config', solver.config)`;

/** jsonb sorts keys, so a config is the same however it was spelled. */
export async function ensureSolver(tx: Sql, facts: SolverFacts): Promise<string> {
  const { team, harness, harness_version, model } = facts;
  const config = JSON.stringify(facts.config);
  const identity = () => tx`
    encode(sha256(convert_to(jsonb_build_array(${team}::text, ${harness}::text, ${harness_version}::text,
      ${model}::text, ${config}::text::jsonb)::text, 'UTF8')), 'hex')`;
  const [, { id }] = await Promise.all([
    tx`insert into solvers (identity, team, harness, harness_version, model, config)
      values (${identity()}, ${team}, ${harness}, ${harness_version}, ${model}, ${config}::text::jsonb)
      on conflict do nothing`.execute(),
    one(tx<{ id: string }[]>`select id from solvers where identity = ${identity()}`.execute()),
  ]);
  return id;
}
