// The order of grading: new submissions by their turn, then regrades.
import type { Sql } from "../store/database.ts";
import type { Waiting } from "../store/submissions.ts";
import type { Queue } from "./queue.ts";

const REGRADE_PRIORITY = -2_000_000_000;

export function enqueueGrades(queue: Queue, tx: Sql, waiting: readonly Waiting[]): Promise<void> {
  const jobs = waiting.map(({ id, turn }) => ({ data: { submission: id }, priority: -turn }));
  return queue.send(tx, "grade", jobs);
}

export function enqueueRegradeItems(queue: Queue, tx: Sql, regrade: string, submissions: readonly string[]) {
  const jobs = submissions.map((submission) => ({
    data: { submission, regrade },
    priority: REGRADE_PRIORITY,
  }));
  return queue.send(tx, "grade", jobs);
}
