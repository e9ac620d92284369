import type { Comparison, Difference } from "../../analysis/comparison/schema.ts";
import { ACCENT, CATEGORY_AXIS, Chart, INK, LEGEND, VALUE_AXIS, WARN } from "./chart.tsx";

export function DifferencesChart({ tasks, score }: { tasks: Comparison["by_task"]; score: Difference }) {
  const gaps = tasks.map(({ baseline, candidate }) => 100 * (candidate - baseline)).sort((a, b) => b - a);
  const level = (name: string, share: number, type: "solid" | "dashed") =>
    ({
      type: "line",
      name,
      xAxisIndex: 1,
      data: [0, 1].map((end) => [end, 100 * share]),
      symbol: "none",
      silent: true,
      color: INK,
      lineStyle: { type, width: 1.5 },
    }) as const;
  const ends = score.interval ? [score.interval.low, score.interval.high] : [];
  return (
    <Chart
      alt="The candidate's score less the baseline's on each task, largest first. The table has the figures."
      height={280}
      option={{
        legend: {
          ...LEGEND,
          itemStyle: { opacity: 0 },
          data: ["Mean", ...(score.interval ? ["95% interval"] : [])],
        },
        xAxis: [
          { ...CATEGORY_AXIS, data: gaps.map(() => ""), axisLabel: { show: false } },
          { type: "value", show: false, min: 0, max: 1 },
        ],
        yAxis: {
          ...VALUE_AXIS,
          name: "candidate less baseline, in points",
          axisLine: { show: false },
          axisTick: { show: false },
        },
        series: [
          {
            type: "bar",
            silent: true,
            progressive: 0,
            barMaxWidth: 36,
            barCategoryGap: gaps.length > 100 ? 0 : "20%",
            data: gaps.map((value) => ({ value, itemStyle: { color: value < 0 ? WARN : ACCENT } })),
          },
          level("Mean", score.difference, "solid"),
          ...ends.map((end) => level("95% interval", end, "dashed")),
        ],
      }}
    />
  );
}
