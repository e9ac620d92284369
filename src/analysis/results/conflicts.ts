// Results can contradict earlier rows of their file, or results that are stored already.
import { METRIC_NAMES, type Metric } from "../schemas.ts";

export function clusterConflict(task: string, cluster: string, earlier: string): string {
  return `the task "${task}" is put in the cluster "${cluster}", but earlier results have it in "${earlier}"`;
}

export function metricConflict(suite: string, metric: Metric, earlier: Metric): string {
  return (
    `a result is measured by ${METRIC_NAMES[metric]}, but earlier ones of the suite "${suite}" by ` +
    `${METRIC_NAMES[earlier]}. One ranking needs one measure, so fill in the same columns in every row`
  );
}
