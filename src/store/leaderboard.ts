// The leaderboard and the comparisons, as one viewer may see them.
//
// Every team sees every solver's totals and component means on graded tasks, which quote no key.
// A solver's config may hold secrets, and self-reported results are unchecked: both are their team's alone.
import type postgres from "postgres";
import { choosePairs, type Entrant } from "../analysis/comparison/choose.ts";
import type { Matchup, Side } from "../analysis/comparison/compare.ts";
import type { Comparisons } from "../analysis/comparison/schema.ts";
import { type Entry, rankEntries } from "../analysis/leaderboard/rank.ts";
import type { Leaderboard, Standing } from "../analysis/leaderboard/schema.ts";
import { offThread } from "../analysis/off-thread.ts";
import type { ComparisonQuery, LeaderboardQuery } from "../analysis/queries.ts";
import type { Metric, Solver, Source } from "../analysis/schemas.ts";
import { labelled } from "../analysis/solvers.ts";
import { DEFAULT_SUITE } from "../defaults.ts";
import { TieoutError } from "../errors.ts";
import type { Viewer } from "../schemas/tokens.ts";
import { attemptReader } from "./attempts.ts";
import { type Sql, where } from "./database.ts";
import { resultsOwner } from "./results.ts";
import { solverJson } from "./solvers.ts";
import { withStandings } from "./standings.ts";

interface Scope {
  viewer: Viewer;
  source: Source;
  /** Whose self-reported results. */
  team: string;
}

function scopeOf(viewer: Viewer, { source, team }: { source: Source; team?: string | undefined }): Scope {
  if (source === "graded" && team !== undefined) {
    throw new TieoutError(
      "invalid_request",
      "team is only for source=self_reported; all teams' grades rank together.",
    );
  }
  return { viewer, source, team: resultsOwner(viewer, team) };
}

export async function getLeaderboard(
  sql: postgres.Sql,
  viewer: Viewer,
  query: LeaderboardQuery,
): Promise<Leaderboard> {
  const scope = scopeOf(viewer, query);
  const { source } = scope;
  return withStandings(sql, async (tx) => {
    const all = await listSuites(tx, scope);
    const suites = all.map(({ suite }) => suite);
    const chosen = all.find(({ suite }) => suite === (query.suite ?? DEFAULT_SUITE));
    if (!chosen && query.suite !== undefined) {
      const kind = source === "graded" ? "" : " with self-reported results";
      throw new TieoutError(
        "not_found",
        `There is no suite "${query.suite}"${kind}. Suites: ${suites.join(", ") || "none"}.`,
      );
    }
    const facts = chosen ?? all[0];
    if (!facts)
      return {
        suite: null,
        suites,
        source,
        metric: "score",
        tasks: 0,
        control_tasks: 0,
        rubrics: [],
        rows: [],
      };
    return {
      ...facts,
      suites,
      source,
      rows: rankEntries(await listEntries(tx, scope, facts.suite), facts, query),
    };
  });
}

export async function getComparisons(
  sql: postgres.Sql,
  viewer: Viewer,
  query: ComparisonQuery,
): Promise<Comparisons> {
  const scope = scopeOf(viewer, query);
  const { matchups, sealed } = await withStandings(sql, async (tx) => ({
    matchups: await loadMatchups(tx, scope, query),
    sealed: await tasksSealedFor(tx, scope),
  }));
  const answer = await offThread("compare", { source: scope.source, seed: query.seed, matchups });
  for (const comparison of answer.comparisons) {
    comparison.by_task = comparison.by_task.filter(({ task }) => !sealed.has(task));
  }
  return answer;
}

async function loadMatchups(tx: Sql, scope: Scope, query: ComparisonQuery): Promise<Matchup[]> {
  const pairs = choosePairs(await listEntries(tx, scope), query);
  const attemptsOf = await attemptReader(tx);
  const sides = new Map<Entrant, Side>();
  const sideOf = async (entrant: Entrant) => {
    const { solver, suite } = entrant;
    const side = sides.get(entrant) ?? {
      solver,
      attempts: (await attemptsOf({ ...solver, source: scope.source })).get(suite)?.attempts ?? [],
    };
    sides.set(entrant, side);
    return side;
  };
  const matchups: Matchup[] = [];
  for (const { baseline, candidate } of pairs) {
    const { suite, metric } = baseline;
    matchups.push({ suite, metric, baseline: await sideOf(baseline), candidate: await sideOf(candidate) });
  }
  return matchups;
}

async function tasksSealedFor(sql: Sql, { viewer, source }: Scope): Promise<Set<string>> {
  if (viewer.role === "admin" || source === "self_reported") return new Set();
  return new Set(
    (await sql<{ name: string }[]>`select name from tasks where not open`).map(({ name }) => name),
  );
}

type SuiteFacts = Pick<Leaderboard, "metric" | "tasks" | "control_tasks" | "rubrics"> & { suite: string };

function listSuites(sql: Sql, { source, team }: Scope): Promise<SuiteFacts[]> {
  if (source === "self_reported") {
    return sql<SuiteFacts[]>`
      select name as suite, metric, (select count(*) from result_tasks where suite_id = s.id) as tasks,
        0 as control_tasks, '[]'::json as rubrics
      from result_suites s where team = ${team} order by name collate "C"`;
  }
  return sql<SuiteFacts[]>`
    select t.suite, 'score' as metric, count(*) filter (where not v.control) as tasks,
      count(*) filter (where v.control) as control_tasks,
      jsonb_agg(distinct jsonb_build_object('family', t.family, 'version', t.rubric_version)) as rubrics
    from tasks t join task_versions v on v.task = t.name and v.version = t.version
    group by t.suite order by t.suite collate "C"`;
}

interface EntryRow {
  suite: string;
  metric: Metric;
  solver: Omit<Solver, "label">;
  paired_with: string | null;
  standing: Standing;
}

async function listEntries(
  sql: Sql,
  scope: Scope,
  suite?: string,
): Promise<(Entry & Entrant & { metric: Metric })[]> {
  const { viewer, source, team } = scope;
  const solvers =
    source === "graded"
      ? sql`select *, 'score' as metric, null as paired_with from solvers`
      : sql`
        select s.id, suite.team, s.harness, s.harness_version, s.model, s.config, suite.metric,
          (select id from result_solvers where suite_id = s.suite_id and identity = s.paired_with) as paired_with
        from result_solvers s join result_suites suite on suite.id = s.suite_id where suite.team = ${team}`;
  const rows = await sql<EntryRow[]>`
    select suite, standing, metric, paired_with, ${solverJson(sql)} as solver
    from standings join (${solvers}) solver on solver.id = solver_id
    ${where(sql, [suite !== undefined && sql`suite = ${suite}`])}`;
  return rows.map(({ solver, paired_with, ...row }) => ({
    ...row,
    pairedWith: paired_with,
    solver: labelled(solver, { showConfig: viewer.role === "admin" || viewer.team === solver.team }),
  }));
}
