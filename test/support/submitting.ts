import { formOf } from "../../src/client/transport.ts";
import { vatBundle, vatTask, zipOf } from "./fixtures.ts";

export const SOLVER = { harness: "harness", model: "model" };
/** For `vi.waitFor`. */
export const PATIENCE = { timeout: 90_000, interval: 100 };

/** Scores 1. */
export const perfect = zipOf(await vatBundle());
/** Scores 0.8: all but the tool's weight. */
export const toolless = zipOf(await vatBundle({ runSh: null }));

let tasks = 0;

/** Adds a small task in a suite of its own, both under the name that it gives back. */
export async function addTask(admin, { variant, ...options } = {}) {
  const name = `task-${++tasks}`;
  await admin.addTask({ name, suite: name, package: zipOf(vatTask(variant)), ...options });
  return name;
}

export function submit(client, task, options = {}) {
  return client.submit({ task, ...SOLVER, bundle: perfect, wait: 100, ...options });
}

/** A submission by plain HTTP, for tests of statuses and headers. */
export function post(service, fields, { query = "", ...init } = {}) {
  const body = formOf({ ...SOLVER, bundle: perfect, ...fields });
  return service.fetch(`/v1/submissions${query}`, { method: "POST", body, ...init });
}
