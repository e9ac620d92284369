import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { tieout } from "../support/cli.ts";
import { DATABASES, newEnvironment, scratchDir } from "../support/databases.ts";
import { startService } from "../support/service.ts";
import { addTask, PATIENCE, perfect, submit, toolless } from "../support/submitting.ts";

test("a backup moves everything to the other kind of database and back, with its waiting work", async () => {
  const source = await startService({ database: "embedded" });
  const task = await addTask(source.admin);
  const team = await source.team("lab");
  const { id } = await submit(team, task, { config: { name: 'Größe "1"\n' }, usage: { cost_usd: 0.1 } });
  await source.admin.publishRubric({ family: "vat-chain", limits: { wall_seconds: 9 } });
  await source.service.queue.drain();
  const regrade = await source.admin.startRegrade({ task, reason: "open at the time" });
  const waiting = await submit(team, task, { bundle: toolless, wait: 0 });
  const before = await source.admin.submission(id);
  await source.close();

  let env = source.environment;
  let file;
  for (const kind of DATABASES.toReversed()) {
    file = join(scratchDir(), "backup");
    expect(await tieout(["backup", file], { env })).toMatchObject({ code: 0, stderr: "" });
    expect(statSync(file).mode & 0o777).toBe(0o600);
    env = await newEnvironment(kind);
    expect(await tieout(["restore", file], { env })).toMatchObject({ code: 0, stderr: "" });
  }
  expect(await tieout(["restore", file], { env })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("in use"),
  });

  const { admin, fetch, close } = await startService({ database: "embedded", env });
  onTestFinished(close);
  expect(await admin.submission(id)).toEqual(before);
  expect(perfect.equals(await admin.bundle(id))).toBe(true);
  expect((await fetch("/v1/whoami", { token: team.token })).status).toBe(200);
  expect((await admin.submission(waiting.id, { wait: 100 })).grade.score).toBe(0.8);
  await expect.poll(async () => (await admin.regrade(regrade.id)).progress.done, PATIENCE).toBe(2);
  expect((await submit(admin, task)).grade.score).toBe(1);

  const whole = readFileSync(file);
  const lines = gunzipSync(whole).toString().trimEnd().split("\n");
  const empty = await newEnvironment(DATABASES.at(-1));
  for (const [bytes, cause] of [
    [whole.subarray(0, whole.length - 200), "damaged"],
    [gzipSync(lines.slice(0, -1).join("\n")), "ends early"],
    [Buffer.from("hello"), "no Tieout backup"],
  ]) {
    writeFileSync(file, bytes);
    expect(await tieout(["restore", file], { env: empty })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(cause),
    });
  }
  writeFileSync(file, whole);
  expect((await tieout(["restore", file], { env: empty })).code).toBe(0);
});
