import { choosePairs, type Selection } from "../comparison/choose.ts";
import type { Matchup } from "../comparison/compare.ts";
import { labelled } from "../solvers.ts";
import { attemptOf } from "./outcome.ts";
import type { ResultsFile } from "./read.ts";

/** The comparisons to make from a file, with no server. */
export function matchupsOf(file: ResultsFile, selection: Selection): Matchup[] {
  const idOf = (identity: string) => identity.slice(0, 8);
  const entrants = file.suites.flatMap(({ name, metric, tasks, solvers }) =>
    [...solvers.values()].map(({ identity, pairedWith, results, ...facts }) => ({
      suite: name,
      metric,
      solver: labelled({ id: idOf(identity), team: null, ...facts }),
      pairedWith: pairedWith && idOf(pairedWith),
      attempts: results.map(({ task, outcome }) => attemptOf(task, tasks.get(task) ?? null, outcome)),
    })),
  );
  return choosePairs(entrants, selection).map(({ baseline, candidate }) => ({
    suite: baseline.suite,
    metric: baseline.metric,
    baseline,
    candidate,
  }));
}
