import type { Defaults } from "./identity.ts";
import { readResults } from "./read.ts";

/** A results file with its long lists as JSON text, which the API's thread passes to the database unparsed. */
export function packResults(bytes: Uint8Array, defaults: Defaults) {
  const { suites, ignoredColumns } = readResults(bytes, defaults);
  return {
    ignoredColumns,
    suites: suites.map(({ name, metric, tasks, solvers }) => ({
      name,
      metric,
      taskCount: tasks.size,
      tasksJson: JSON.stringify([...tasks].map(([task, cluster]) => ({ task, cluster }))),
      solvers: [...solvers.values()].map(({ results, ...solver }) => ({
        ...solver,
        resultsJson: JSON.stringify(results),
      })),
    })),
  };
}

export type PackedResults = ReturnType<typeof packResults>;
