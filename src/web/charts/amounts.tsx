import type { Exhibit } from "../../../graders/common/grade.ts";
import { type Band, bands } from "./bands.ts";
import { ACCENT, CATEGORY_AXIS, Chart, INK, LEGEND, VALUE_AXIS } from "./chart.tsx";

export type Amounts = Extract<Exhibit, { kind: "bars" | "waterfall" }>;

/** In a waterfall a step starts where the last one ended, and a level is a mark, as the axis does not start at 0. */
function bandsOf({ kind, items }: Amounts, side: "expected" | "submitted"): Band[] {
  // A side without an opening level borrows the key's, which keeps its steps on the scale.
  let level = 0;
  return items.flatMap((item, row): Band[] => {
    const value = Number(item[side] ?? (item.total ? item.expected : 0));
    const from = item.total ? value : level;
    const to = item.total ? value : level + value;
    if (kind === "waterfall") level = to;
    return item[side] === null ? [] : [[row, from, to]];
  });
}

export function AmountsChart({ exhibit }: { exhibit: Amounts }) {
  const pointed = exhibit.kind === "waterfall";
  return (
    <Chart
      alt={`${exhibit.title}: the key and the submission side by side. The table has the amounts.`}
      height={90 + 30 * exhibit.items.length}
      option={{
        legend: LEGEND,
        xAxis: { ...VALUE_AXIS, name: exhibit.unit, scale: pointed },
        yAxis: {
          ...CATEGORY_AXIS,
          inverse: true,
          axisLine: { ...CATEGORY_AXIS.axisLine, onZero: false },
          data: exhibit.items.map(({ label }) => label),
        },
        series: [
          bands(bandsOf(exhibit, "expected"), {
            name: "In the key",
            color: INK,
            hollow: true,
            pointed,
            offset: -0.19,
            thickness: 0.3,
          }),
          bands(bandsOf(exhibit, "submitted"), {
            name: "Submitted",
            color: ACCENT,
            pointed,
            offset: 0.19,
            thickness: 0.34,
          }),
        ],
      }}
    />
  );
}
