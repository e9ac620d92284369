import type { Comparison, Comparisons, Difference } from "../analysis/comparison/schema.ts";
import { METRIC_NAMES } from "../analysis/schemas.ts";
import { counted, points, pValue, range, signedPoints } from "../analysis/wording.ts";
import { textTable } from "./output.ts";

const SIDES = ["baseline", "candidate"] as const;

const times = (ratio: number) => ratio.toPrecision(3);

export function comparisonsText({ comparisons, source, seed, draws }: Comparisons): string {
  const footer =
    `Points out of 100. Intervals from ${draws.toLocaleString("en-US")} paired draws, seed ${seed}.` +
    (source === "self_reported" ? " Self-reported results, not graded by Tieout." : "");
  return [...comparisons.map(comparisonText), footer].join("\n\n");
}

function comparisonText(comparison: Comparison): string {
  const { suite, metric, score, resolved, components, controls, unpaired_tasks: unpaired } = comparison;
  const differences: [string, Difference | null][] = [
    [METRIC_NAMES[metric], score],
    [`resolved (${resolvedCounts(comparison)})`, metric === "resolved" ? null : resolved],
    ...Object.entries(components),
    ["control tasks", controls],
  ];
  const rows = differences.flatMap(([name, difference]) =>
    difference ? differenceRows(name, difference) : [],
  );
  const header = [
    "",
    "baseline",
    "candidate",
    "difference",
    "95% interval",
    "higher:lower:tied",
    "p",
    "Holm p",
  ];
  const leftOut = unpaired.baseline + unpaired.candidate;
  const details = [
    ...(rows.length > 0 ? [textTable(header, rows)] : []),
    ...ratioLines(comparison),
    ...noiseLines(comparison),
    ...readingLines(comparison),
    ...(leftOut > 0 ? [`Left out: ${counted(leftOut, "task")} that only one of the two has.`] : []),
  ];
  return [`${suite}: ${comparison.summary}`, "", details.join("\n").replace(/^(?=.)/gm, "  ")].join("\n");
}

function resolvedCounts({ resolved }: Comparison): string {
  return [resolved?.baseline_count, resolved?.candidate_count]
    .map((count) => Number(count?.toFixed(1)))
    .join(" to ");
}

function differenceRows(name: string, difference: Difference): string[][] {
  const evidence = ({ interval, sign_test: test }: Pick<Difference, "interval" | "sign_test">) => [
    range(interval, signedPoints),
    `${test.higher}:${test.lower}:${test.tied}`,
    pValue(test.p),
    pValue(test.p_holm),
  ];
  const { baseline, candidate, by_cluster: clustered } = difference;
  return [
    [name, points(baseline), points(candidate), signedPoints(difference.difference), ...evidence(difference)],
    ...(clustered
      ? [[`  by ${counted(clustered.clusters, "cluster")}`, "", "", "", ...evidence(clustered)]]
      : []),
  ];
}

function ratioLines({ ratios, cost_estimated }: Comparison): string[] {
  const rows = Object.entries(ratios).map(([name, { ratio, interval, tasks }]) => [
    name === "cost_usd" && cost_estimated ? `${name} (estimated)` : name,
    times(ratio),
    range(interval, times),
    String(tasks),
  ]);
  return rows.length > 0
    ? ["", textTable(["candidate / baseline", "ratio", "95% interval", "tasks"], rows)]
    : [];
}

function noiseLines({ noise }: Comparison): string[] {
  return SIDES.flatMap((side) => {
    const floor = noise[side];
    if (!floor) return [];
    const flips =
      floor.flip_rate === null ? "" : `, and their verdicts ${points(floor.flip_rate)}% of the time`;
    return `Reruns of the ${side} on ${counted(floor.tasks, "task")} differ by ${points(floor.score_gap)} points${flips}.`;
  });
}

function readingLines({ reading_boundary: reading }: Comparison): string[] {
  if (!reading) return [];
  const rows = SIDES.map((side) => {
    const boundary = reading[side];
    return [side, boundary ? times(boundary.location) : "no fit", range(boundary?.interval ?? null, times)];
  });
  if (reading.stretch)
    rows.push(["stretch", times(reading.stretch.ratio), range(reading.stretch.interval, times)]);
  return ["", textTable(["reading boundary", "demand / window", "95% interval"], rows)];
}
