import { randomUUID } from "node:crypto";
import { changed, vatTask } from "../support/fixtures.ts";

export const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

/** The files of a Harbor trial whose agent left `out` in /app/out. */
export function trialFiles({ out = { "notes.txt": "x" }, result = {}, files = {} } = {}) {
  const whole = {
    id: randomUUID(),
    task_name: "bench/vat",
    trial_name: "vat__a1b2c3d",
    config: { timeout_multiplier: 1, agent: { name: "scripted", kwargs: {}, override_timeout_sec: null } },
    agent_info: { name: "scripted", version: "1.2", model_info: { name: "model-a", provider: "lab" } },
    agent_result: { n_input_tokens: 900, n_cache_tokens: 400, n_output_tokens: 70, cost_usd: null },
    agent_execution: { started_at: "2026-01-05T09:00:00Z", finished_at: "2026-01-05T09:01:30" },
    verifier_result: { rewards: { reward: 0 } },
    exception_info: null,
    ...result,
  };
  const entry = {
    source: "/app/out",
    destination: "artifacts/app/out",
    type: "directory",
    status: out ? "ok" : "failed",
  };
  return changed(
    {
      "result.json": JSON.stringify(whole),
      "trial.log": "",
      "artifacts/manifest.json": JSON.stringify([entry]),
      ...under("artifacts/app/out", out ?? {}),
    },
    files,
  );
}

/** Stands in for a benchmark's generator: it copies a ready holdout, and records how and where it was run. */
const GENERATOR = `import argparse, json, os, shutil, sys, uuid
parser = argparse.ArgumentParser()
for name in ("--out", "--truth", "--plants"):
    parser.add_argument(name)
given, _ = parser.parse_known_args()
ready = "findings" if given.plants else "control"
shutil.copytree(f"{ready}/sap", f"{given.out}/sap")
os.makedirs(given.truth)
shutil.copy(f"{ready}/expected.json", given.truth)
open("left-behind.txt", "w").close()
with open(f"{given.out}/sap/run.json", "w") as record:
    json.dump({"arguments": sys.argv[1:-4], "sees_key": os.path.exists("../expected.json"), "run": str(uuid.uuid4())}, record)
`;

/** A task package as a benchmark publishes it: a generator and seeds in place of the holdouts. */
export function published(task, seeds, change = {}) {
  const files = Object.entries(task).map(([path, content]) => [
    path.replace(
      /^tests\/holdout\/(\w+)/,
      (_, name) => `tests/gen/${name === "clean" ? "control" : "findings"}`,
    ),
    content,
  ]);
  const extras = {
    "tests/gen/gen.py": GENERATOR,
    "tests/holdout.json": JSON.stringify(seeds),
    "tests/grade.py": "",
    "solution/solve.sh": "",
  };
  return changed({ ...Object.fromEntries(files), ...extras }, change);
}

export const publishedVat = (name, change = {}) =>
  published(
    vatTask(),
    { seed: 41 },
    { "task.toml": `schema_version = "1.4"\n[task]\nname = "${name}"\n`, ...change },
  );
