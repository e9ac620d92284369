import { expect, onTestFinished, test, vi } from "vitest";
import { planStarterSuite } from "../../src/jobs/starter-suite.ts";
import { startWorker } from "../../src/jobs/worker.ts";
import { startService } from "../support/service.ts";
import { addTask, PATIENCE } from "../support/submitting.ts";

test("the first start makes two sealed tasks with findings and a control, once", async () => {
  const { admin, service, sql, close } = await startService({
    env: { TIEOUT_STARTER_SUITE: "1" },
    worker: false,
  });
  onTestFinished(close);
  await planStarterSuite(service);
  // Full-sized tasks would only make the test slower.
  const { prepare } = service.preparer;
  service.preparer.prepare = ({ generate }) => prepare({ generate: { ...generate, scale: 0.02 } });
  onTestFinished((await startWorker(service)).stop);
  expect((await admin.ready()).starter_suite).toMatchObject({ total: 3 });

  await vi.waitFor(async () => expect((await admin.ready()).starter_suite).toBeNull(), PATIENCE);
  const tasks = await admin.tasks({ suite: "starter" });
  expect(tasks.map(({ control }) => control).sort()).toEqual([false, false, true]);
  expect(tasks).toMatchObject(Array(3).fill({ open: false, has_inputs: true }));
  expect(await sql`select distinct package_sha256 from task_versions`).toHaveLength(3);
  expect(await sql`select from pgboss.job where name = 'starter-task'`).toHaveLength(3);
});

test("a service that has tasks gets no starter suite", async () => {
  const { admin, service, close } = await startService();
  onTestFinished(close);
  await addTask(admin);
  await planStarterSuite({ ...service, config: { ...service.config, starterSuite: true } });
  expect((await admin.ready()).starter_suite).toBeNull();
});
