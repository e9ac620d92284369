// Imports the task outcomes of Lewis, "Same Model, Different Harness" (2026) through the API of a running
// service, and checks that its comparisons give the paper's figures.
//
//   node .ci/paper-tables.mjs URL TOKEN task_outcomes.tsv
import assert from "node:assert/strict";
import { openAsBlob } from "node:fs";

const [url, token, path] = process.argv.slice(2);
assert(path, "Usage: node .ci/paper-tables.mjs URL TOKEN FILE");

const QWEN = "Qwen3.6-35B-A3B";
const NEMOTRON = "Nemotron-Cascade 2 30B-A3B";
const VERIFIED = "SWE-bench Verified";
const PRO = "SWE-bench Pro";

/** The ends of a bootstrap interval depend on the seed. */
const INTERVAL_TOLERANCE_POINTS = 0.5;

// Figures are text, since each must match to the digits that the paper prints.
const BY_TASK = [
  // Tasks, F2PF difference, its interval, sign test, tasks resolved, McNemar's test.
  [
    [QWEN, VERIFIED, 20_480],
    169,
    "21.1",
    [14.1, 28.3],
    ["42:6:121", "1.009e-7"],
    [43, 72],
    ["34:5", "2.430e-6"],
  ],
  [[QWEN, VERIFIED, 43_008], 169, "6.4", [0.5, 12.4], ["21:10:138", "0.0708"], [76, 87], ["20:9", "0.0614"]],
  [[QWEN, VERIFIED, 262_144], 169, "-0.3", [-4.5, 3.9], ["9:8:152", "1"], [102, 101], ["9:10", "1"]],
  [[QWEN, PRO, 262_144], 316, "-0.3", null, ["22:24:270", "0.883"], [101, 99], ["11:13", "0.8388"]],
  [
    [NEMOTRON, VERIFIED, 20_480],
    169,
    "6.4",
    [1.4, 11.4],
    ["17:5:147", "0.0169"],
    [16, 25],
    ["14:5", "0.0636"],
  ],
];
const BY_REPOSITORY = [
  // Repositories, F2PF interval, then the directions of F2PF and of resolved with Holm's p.
  [[QWEN, VERIFIED, 20_480], 11, [13.7, 25.0], ["7:0:4", "0.0469"], ["6:0:5", "0.0625"]],
  [[QWEN, PRO, 49_152], 11, [11.8, 24.3], ["11:0:0", "0.00586"], ["11:0:0", "0.00586"]],
  [[QWEN, "FeatureBench", 47_104], 22, [5.8, 14.1], ["16:2:4", "0.00586"], ["1:0:21", "1"]],
];

async function call(route, options) {
  const response = await fetch(new URL(route, url), {
    ...options,
    headers: { authorization: `Bearer ${token}` },
  });
  assert(response.ok, `${route} answered ${response.status}: ${await response.clone().text()}`);
  return response.json();
}

/** In one request, so that Holm's adjustment runs over them all. */
async function compare(table) {
  const query = new URLSearchParams({ source: "self_reported" });
  for (const [[model, suite, window]] of table) {
    query.append("suite", suite);
    query.append("baseline", `control,${model},context_tokens=${window}`);
    query.append("candidate", `treatment,${model},context_tokens=${window}`);
  }
  const { comparisons } = await call(`/v1/comparisons?${query}`);
  assert.equal(comparisons.length, table.length);
  return comparisons;
}

function checkDigits(value, printed) {
  const digits = /\.(\d+)/.exec(printed)?.[1].length ?? 9;
  const rounded = printed.includes("e") ? value.toExponential(digits) : value.toFixed(digits);
  assert.equal(Number(rounded), Number(printed));
}

function checkTest(test, field, [counts, p]) {
  const expected = counts.split(":").map(Number);
  assert.deepEqual([test.higher, test.lower, test.tied].slice(0, expected.length), expected);
  checkDigits(test[field], p);
}

function checkInterval({ low, high }, printed) {
  const ours = [low * 100, high * 100];
  const near = ours.every((end, index) => Math.abs(end - printed[index]) <= INTERVAL_TOLERANCE_POINTS);
  assert(near, `The interval is [${ours}], and the paper's [${printed}]`);
}

const body = new FormData();
body.set("file", await openAsBlob(path));
const imported = await call("/v1/results", { method: "POST", body });
assert.equal(imported.added + imported.unchanged, 2 * 2012);

for (const [index, { score, resolved }] of (await compare(BY_TASK)).entries()) {
  const [name, tasks, difference, interval, signs, counts, mcnemar] = BY_TASK[index];
  console.log(`By task: ${name.join(", ")}`);
  assert.equal(score.tasks, tasks);
  checkDigits(score.difference * 100, difference);
  if (interval) checkInterval(score.interval, interval);
  checkTest(score.sign_test, "p", signs);
  assert.deepEqual([resolved.baseline_count, resolved.candidate_count], counts);
  checkTest(resolved.sign_test, "p", mcnemar);
}

for (const [index, { score, resolved }] of (await compare(BY_REPOSITORY)).entries()) {
  const [name, clusters, interval, scoreSigns, resolvedSigns] = BY_REPOSITORY[index];
  console.log(`By repository: ${name.join(", ")}`);
  assert.equal(score.by_cluster.clusters, clusters);
  checkInterval(score.by_cluster.interval, interval);
  checkTest(score.by_cluster.sign_test, "p_holm", scoreSigns);
  checkTest(resolved.by_cluster.sign_test, "p_holm", resolvedSigns);
}
console.log("Both of the paper's tables are reproduced.");
