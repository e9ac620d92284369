import type { Leaderboard, LeaderboardRow } from "../analysis/leaderboard/schema.ts";
import { METRIC_NAMES } from "../analysis/schemas.ts";
import { counted, points, range } from "../analysis/wording.ts";
import { textTable } from "./output.ts";

const whole = (value: number) => Math.round(value).toLocaleString("en-US");

function shown(value: number | null | undefined, format: (value: number) => string): string {
  return value === null || value === undefined ? "-" : format(value);
}

function remarksOn({ missing_tasks, attempts, frontier, usage_coverage }: LeaderboardRow): string {
  const coverage = usage_coverage.cost_usd;
  return [
    missing_tasks > 0 && `lacks ${counted(missing_tasks, "task")}`,
    ...(["pending", "failed", "outdated"] as const).map(
      (state) => attempts[state] > 0 && `${attempts[state]} ${state}`,
    ),
    coverage > 0 && coverage < 1 && `cost known for ${points(coverage)}%`,
    frontier && "cost/score frontier",
  ]
    .filter(Boolean)
    .join(", ");
}

export function leaderboardText(board: Leaderboard): string {
  if (board.suite === null)
    return board.source === "graded" ? "There are no tasks yet." : "There are no results yet.";
  const facts = [
    counted(board.tasks, "task"),
    board.control_tasks > 0 && counted(board.control_tasks, "control"),
    ...board.rubrics.map(({ family, version }) => `${family} rubric ${version}`),
    board.source === "self_reported" && "self-reported, not graded by Tieout",
  ];
  const title = `${board.suite}: ${facts.filter(Boolean).join(", ")}`;
  if (board.rows.length === 0) return `${title}\n\nNo solver to show.`;
  const header = [
    "rank",
    "team",
    "solver",
    METRIC_NAMES[board.metric],
    "95% interval",
    "pass",
    "controls",
    "attempts",
  ];
  const rows = board.rows.map((row) => [
    shown(row.rank, String),
    row.solver.team ?? "",
    row.solver.label,
    shown(row.score, points),
    range(row.interval),
    shown(row.pass_rate, (rate) => `${points(rate)}%`),
    shown(row.controls?.score, points),
    String(row.attempts.graded),
    shown(
      row.usage.cost_usd,
      (cost) => `${row.cost_basis === "estimated" ? "~" : ""}$${cost.toFixed(cost < 1 ? 4 : 2)}`,
    ),
    shown(row.usage.input_tokens, whole),
    shown(row.usage.output_tokens, whole),
    shown(row.usage.wall_seconds, whole),
    remarksOn(row),
  ]);
  const isUsed = (_cell: string, column: number) =>
    rows.some((row) => row[column] !== "-" && row[column] !== "");
  const table = textTable(
    [...header, "cost", "tokens in", "tokens out", "seconds", "remarks"]
      .filter(isUsed)
      .map((name) => name.toUpperCase()),
    rows.map((row) => row.filter(isUsed)),
  );
  const estimated = board.rows.some((row) => row.cost_basis === "estimated")
    ? " ~ marks an estimated cost."
    : "";
  return `${title}\n\n${table}\n\nScores are points out of 100; usage is per attempt.${estimated}`;
}
