import type { LeaderboardRow } from "../../analysis/leaderboard/schema.ts";
import { ACCENT, Chart, INK, LEGEND, QUIET, VALUE_AXIS } from "./chart.tsx";

const MOST_LABELS = 20;
/** Costs further apart than this would crowd at the left of a linear axis. */
const LINEAR_SPAN = 30;

/** Points are labelled with their rank, which the table explains. */
export function CostChart({ rows }: { rows: readonly LeaderboardRow[] }) {
  const costs = rows.map(({ usage }) => usage.cost_usd ?? 0);
  const isLog = Math.min(...costs) > 0 && Math.max(...costs) > LINEAR_SPAN * Math.min(...costs);
  const pointsOf = (onFrontier: boolean) =>
    rows
      .filter(({ frontier }) => frontier === onFrontier)
      .map(({ usage, score, rank }) => ({
        name: `#${rank}`,
        value: [usage.cost_usd ?? 0, 100 * (score ?? 0)] as [number, number],
      }))
      .sort((a, b) => a.value[0] - b.value[0]);
  const labelled = {
    silent: true,
    label: { show: true, position: "top", color: INK, formatter: "{b}" },
    labelLayout: { hideOverlap: true },
  } as const;
  return (
    <Chart
      alt="Cost against score for the ranked solvers. The table has the figures, and says which are on the frontier."
      height={300}
      option={{
        legend: LEGEND,
        grid: { left: 8, right: 20, top: 48, bottom: 8 },
        xAxis: isLog
          ? { ...VALUE_AXIS, type: "log", name: "USD per attempt, on a log scale" }
          : { ...VALUE_AXIS, name: "USD per attempt" },
        yAxis: { ...VALUE_AXIS, name: "points", min: 0, max: 100, splitNumber: 5 },
        series: [
          {
            ...labelled,
            type: "line",
            name: "Frontier",
            data: pointsOf(true),
            step: "end",
            symbol: "diamond",
            symbolSize: 13,
            z: 3,
            color: ACCENT,
            lineStyle: { type: "dashed", width: 1 },
          },
          {
            ...(rows.length <= MOST_LABELS && labelled),
            type: "scatter",
            silent: true,
            name: "Others",
            data: pointsOf(false),
            symbolSize: 8,
            color: QUIET,
          },
        ],
      }}
    />
  );
}
