import { execFile, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packagePath } from "../../src/paths.ts";
import { ADMIN_TOKEN, scratchDir } from "../support/databases.ts";
import { startService } from "../support/service.ts";

const README = readFileSync(packagePath("README.md"), "utf8");
const blocks = [...README.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
const example = (words) => blocks.find((code) => code.includes(words));

const python = ["python3", "/usr/bin/python3"].find(
  (name) => spawnSync(name, ["-c", "import requests"]).status === 0,
);
const cwd = scratchDir();
let service;
let env;

const run = async (program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;
const shell = (code) => run("bash", "-e", "-c", code);

beforeAll(async () => {
  service = await startService();
  await service.admin.generateTask({ name: "starter-1", suite: "starter", scale: 0.02 });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(packagePath(), join(cwd, "node_modules/tieout"));
  const command = `#!/bin/sh\nexec "${process.execPath}" "${packagePath("dist/bin/main.js")}" "$@"\n`;
  writeFileSync(join(cwd, "tieout"), command, { mode: 0o755 });
  env = {
    ...process.env,
    PATH: `${cwd}:${process.env.PATH}`,
    TIEOUT_URL: service.url,
    TIEOUT_ADMIN_TOKEN: ADMIN_TOKEN,
  };
});
afterAll(() => service.close());

test("the README's commands grade without a server", async () => {
  expect(await shell(example("tieout generate"))).toMatch(/answer: 0\.\d{4}[\s\S]*Largest losses/);
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain("Reconciliation");
});

test("its commands pull a task without its key, and submit", async () => {
  const printed = await shell(`${example("tieout submit")}echo "$TIEOUT_TOKEN"`);
  expect(printed).toMatch(/my-model: 1\.0000[\s\S]*my-lab/);
  expect(existsSync(join(cwd, "inputs/instruction.md"))).toBe(true);
  expect(existsSync(join(cwd, "inputs/tests"))).toBe(false);
  env.TIEOUT_TOKEN = printed.trim().split("\n").at(-1);
});

test("its curl example submits", async () => {
  expect(JSON.parse(await shell(example("curl "))).grade).toMatchObject({ score: 1, sealed: true });
});

test.runIf(python || process.env.CI)("its Python example submits", async () => {
  expect(await run(python, "-c", example("import os"))).toBe("1\n");
});

test("its client example submits", async () => {
  expect(await run(process.execPath, "--input-type=module", "-e", example("new TieoutClient"))).toBe("1\n");
});

test("its links lead to files", () => {
  const links = [...README.matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, path]) => path);
  expect(links).toContain("docs/rubric.md");
  expect(links.filter((path) => !existsSync(packagePath(path)))).toEqual([]);
});
