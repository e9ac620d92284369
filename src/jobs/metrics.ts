import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Sql } from "../store/database.ts";
import { pendingRegradeItems } from "../store/regrade-previews.ts";
import { backlog } from "../store/submissions.ts";
import { liveWorkers } from "../store/workers.ts";

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60, 300];

/** Gauges describe the whole service, from the database. Counters and histograms are this process's own. */
export function createMetrics(sql: Sql) {
  const registry = new Registry();
  const metric = (name: string, help: string, ...labelNames: string[]) => ({
    name: `tieout_${name}`,
    help,
    labelNames,
    registers: [registry],
  });
  const depth = new Gauge(metric("queue_depth", "Work waiting for a worker", "kind"));
  const age = new Gauge(metric("queue_age_seconds", "Age of the oldest new submission that waits"));
  const unsettled = new Gauge(metric("submissions", "Submissions being graded, or in error", "status"));
  const workers = new Gauge(metric("workers", "Live workers"));
  const memory = new Gauge(metric("resident_memory_bytes", "Resident memory of this process"));

  return {
    stageSeconds: new Histogram({
      ...metric("stage_seconds", "Time per stage of grading", "stage"),
      buckets: SECONDS,
    }),
    verdicts: new Counter(metric("tool_verdicts_total", "Verdicts on submitted tools", "verdict")),
    jobs: new Counter(metric("grade_jobs_total", "Tries at grading, by outcome", "outcome")),
    requestSeconds: new Histogram({
      ...metric("request_seconds", "Time to answer a request", "method", "route", "status"),
      buckets: SECONDS,
    }),
    contentType: registry.contentType,
    async render(): Promise<string> {
      const [waiting, regrades, alive] = await Promise.all([
        backlog(sql),
        pendingRegradeItems(sql),
        liveWorkers(sql),
      ]);
      depth.set({ kind: "submission" }, waiting.queued);
      depth.set({ kind: "regrade" }, regrades);
      age.set(waiting.oldest_seconds);
      unsettled.set({ status: "grading" }, waiting.grading);
      unsettled.set({ status: "error" }, waiting.error);
      workers.set(alive);
      memory.set(process.memoryUsage.rss());
      return registry.metrics();
    },
  };
}
