import { CALL_KINDS } from "../../analysis/trajectory/effects.ts";
import type { TrajectoryAnalysis } from "../../analysis/trajectory/schema.ts";
import { type Band, bands } from "./bands.ts";
import { ACCENT, BAD, CATEGORY_AXIS, Chart, GOOD, INK, LEGEND, QUIET, VALUE_AXIS, WARN } from "./chart.tsx";

type Props = { run: TrajectoryAnalysis };

const ROWS = [...CALL_KINDS, "error", "deliverable", "stall"];
const CROSS = "path://M0 2L2 0L5 3L8 0L10 2L7 5L10 8L8 10L5 7L2 10L0 8L3 5Z";

/** The calls of one turn have no times of their own, so they share the turn evenly. */
function spansOf({ calls }: TrajectoryAnalysis, timed: boolean): [number, number][] {
  const sizes = new Map<number, number>();
  const places = calls.map(({ turn }) => {
    const place = sizes.get(turn) ?? 0;
    sizes.set(turn, place + 1);
    return place;
  });
  return calls.map(({ turn, start_seconds, end_seconds }, index) => {
    const start = timed ? (start_seconds ?? 0) / 60 : turn - 0.5;
    const length = timed ? (end_seconds ?? start_seconds ?? 0) / 60 - start : 1;
    const share = length / (sizes.get(turn) ?? 1);
    const from = start + share * (places[index] ?? 0);
    return [from, from + share];
  });
}

export function CallsChart({ run }: Props) {
  const { calls, turns } = run;
  const timed =
    turns.every((turn) => turn.start_seconds !== null) &&
    calls.some((call) => (call.end_seconds ?? 0) > (call.start_seconds ?? 0));
  const spans = spansOf(run, timed);
  const middleOf = (call: number) => (spans[call] ?? [0, 0]).reduce((from, to) => (from + to) / 2);
  const marks = (row: string, at: number[], symbol: string, color: string | undefined) =>
    ({
      type: "scatter",
      silent: true,
      progressive: 0,
      symbol,
      symbolSize: 12,
      color,
      data: at.map((call) => [middleOf(call), row]),
    }) as const;
  const data = calls.map(({ kind }, index): Band => [ROWS.indexOf(kind), ...(spans[index] ?? [0, 0])]);
  return (
    <Chart
      wide
      alt="One band for each tool call, by kind, with marks for errors, deliverables written and stall signals. The tables list them."
      height={280}
      option={{
        xAxis: {
          ...VALUE_AXIS,
          name: timed ? "minutes" : "turn",
          splitNumber: 10,
          minInterval: timed ? 0 : 1,
        },
        yAxis: { ...CATEGORY_AXIS, inverse: true, data: ROWS },
        series: [
          bands(data, { color: ACCENT, thickness: 0.6 }),
          marks(
            "error",
            calls.flatMap(({ error }, index) => (error === null ? [] : index)),
            CROSS,
            BAD,
          ),
          marks(
            "deliverable",
            run.deliverable_writes.map(({ call }) => call),
            "diamond",
            GOOD,
          ),
          marks(
            "stall",
            run.stalls.map(({ turn }) => calls.findLastIndex((call) => call.turn <= turn)),
            "triangle",
            WARN,
          ),
        ],
      }}
    />
  );
}

const turnAxis = ({ turns }: TrajectoryAnalysis) =>
  ({
    ...CATEGORY_AXIS,
    name: "turn",
    nameLocation: "middle",
    nameGap: 28,
    nameTextStyle: { color: QUIET },
    data: turns.map(({ turn }) => turn),
  }) as const;

export function ContextChart({ run }: Props) {
  const { turns, window, full } = run.replay;
  const line = (
    name: string,
    data: (number | null)[],
    color: string | undefined,
    type: "solid" | "dashed" | "dotted",
    width = 2,
  ) =>
    data.some((value) => value !== null)
      ? [
          {
            type: "line",
            name,
            data,
            color,
            silent: true,
            showSymbol: data.length === 1,
            lineStyle: { type, width },
          } as const,
        ]
      : [];
  // A window far above the run would flatten its lines.
  const isNear = window < 3 * full.peak_tokens;
  return (
    <Chart
      alt="The tokens of context at each turn: as recorded, and as replayed with the whole record and with the working view."
      height={300}
      option={{
        legend: { ...LEGEND, itemStyle: { opacity: 0 }, itemGap: 6 },
        xAxis: turnAxis(run),
        yAxis: VALUE_AXIS,
        series: [
          ...line(
            "Recorded",
            run.turns.map((turn) => turn.context_tokens),
            INK,
            "solid",
          ),
          ...line(
            "Whole",
            turns.map((turn) => turn.full_tokens),
            WARN,
            "dashed",
          ),
          ...line(
            "Working view",
            turns.map((turn) => turn.view_tokens),
            ACCENT,
            "dotted",
            3,
          ),
          ...line(
            "Window",
            turns.map(() => (isNear ? window : null)),
            BAD,
            "solid",
            0.75,
          ),
        ],
      }}
    />
  );
}

export function OutputChart({ run }: Props) {
  const data = run.turns.map((turn) => turn.output_tokens);
  if (data.every((tokens) => tokens === null))
    return <p class="quiet">The trajectory does not record them.</p>;
  return (
    <Chart
      alt="The tokens that the model wrote at each turn."
      height={300}
      option={{
        xAxis: turnAxis(run),
        yAxis: VALUE_AXIS,
        series: [{ type: "bar", silent: true, progressive: 0, color: ACCENT, barMaxWidth: 30, data }],
      }}
    />
  );
}
