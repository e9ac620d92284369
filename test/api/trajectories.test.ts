import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { formOf } from "../../src/client/transport.ts";
import { atif, bytesOf, shell } from "../analysis/trajectory/fixtures.ts";
import { tieout } from "../support/cli.ts";
import { vatTask, writeFolder, zipOf } from "../support/fixtures.ts";
import { startService } from "../support/service.ts";

const trajectory = bytesOf(
  atif([...Array(8).fill([shell("cat a", "x".repeat(9000))]), [shell("date > notes.txt")]]),
);
const attempt = { task: "small", harness: "h", model: "m", bundle: zipOf({ "notes.txt": "x" }) };
let service;

beforeAll(async () => {
  service = await startService({ worker: false });
  await service.admin.addTask({ name: "small", package: zipOf(vatTask()) });
});
afterAll(() => service.close());

test("a stored trajectory, a posted one and the command give one analysis", async () => {
  const team = await service.team("red");
  const { id } = await team.submit({ ...attempt, trajectory });
  const query = { window: 16_000, deliverable: "notes.txt" };
  const stored = await team.json("GET", `/v1/submissions/${id}/trajectory`, { query });
  expect(stored.replay).toMatchObject({ window: 16_000, first_shortened_turn: 6 });
  expect(stored.deliverable_writes).toMatchObject([{ turn: 9, path: "notes.txt" }]);
  expect(await team.json("POST", "/v1/trajectories", { query, body: formOf({ trajectory }) })).toEqual(
    stored,
  );

  const file = join(writeFolder({ "run.json": trajectory }), "run.json");
  const { stdout } = await tieout([
    "trajectory",
    file,
    "--window=16000",
    "--deliverable=notes.txt",
    "--format=json",
  ]);
  expect(JSON.parse(stdout)).toEqual(stored);

  const other = await service.team("blue");
  await expect(other.json("GET", `/v1/submissions/${id}/trajectory`)).rejects.toMatchObject({
    code: "not_found",
  });
});

test("names what is wrong with a request", async () => {
  const { admin } = service;
  const { id } = await admin.submit(attempt);
  await expect(admin.json("GET", `/v1/submissions/${id}/trajectory`)).rejects.toThrow("without a trajectory");
  const post = (bytes, query = {}) =>
    admin.json("POST", "/v1/trajectories", { query, body: formOf({ trajectory: bytes }) });
  await expect(post(Buffer.from("{"))).rejects.toMatchObject({ code: "invalid_trajectory" });
  await expect(post(trajectory, { window: 0 })).rejects.toThrow(/window/);
});
