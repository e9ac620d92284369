import type { Replay, TrajectoryAnalysis } from "./schema.ts";

const LISTED = 10;
const figure = (value: number | null) => value?.toLocaleString("en-US") ?? "unknown";

/** The replay's outcome in plain sentences. */
export function describeReplay({ window, full, view, ...replay }: Replay): string {
  const outcome = ({ fits, first_overflow_turn: turn, peak_tokens: peak }: Replay["full"]) =>
    `${fits ? "fits" : `overflows on turn ${turn}`} (peak ${figure(peak)})`;
  const whole = `In a window of ${figure(window)} tokens, the whole record ${outcome(full)}.`;
  if (!replay.shortened) return `${whole} The working view shortens nothing.`;
  const share = (100 * (replay.median_removed_share ?? 0)).toFixed(1);
  return `${whole} The working view ${outcome(view)}; it shortens the prompt from turn ${replay.first_shortened_turn}, by a median of ${share}%.`;
}

function section(title: string, rows: readonly { turn: number; text: string }[]): string[] {
  const listed = rows.slice(0, LISTED).map(({ turn, text }) => `  turn ${String(turn).padEnd(5)}${text}`);
  const more = rows.length > LISTED ? [`  and ${rows.length - LISTED} more (--format json lists all)`] : [];
  return ["", `${title}: ${rows.length || "none"}`, ...listed, ...more];
}

export function summariseTrajectory(analysis: TrajectoryAnalysis): string {
  const { agent, usage, turns, calls } = analysis;
  return [
    [agent.name, agent.version, agent.model && `with ${agent.model}`].filter(Boolean).join(" "),
    `Turns ${figure(turns.length)}, tool calls ${figure(calls.length)}, subagents ${analysis.subagents}, seconds ${figure(usage.wall_seconds)}`,
    `Tokens in ${figure(usage.input_tokens)} (cached ${figure(usage.cached_tokens)}), out ${figure(usage.output_tokens)}; cost in USD ${usage.cost_usd ?? "unknown"}`,
    "",
    describeReplay(analysis.replay),
    ...section(
      "Deliverables written",
      analysis.deliverable_writes.map(({ turn, path, inferred }) => ({
        turn,
        text: inferred ? `${path} (by a script)` : path,
      })),
    ),
    ...section(
      "Tool errors",
      calls.flatMap(({ turn, tool, error }) => (error === null ? [] : { turn, text: `${tool}: ${error}` })),
    ),
    ...section(
      "Stall signals",
      analysis.stalls.map(({ turn, kind, message }) => ({
        turn,
        text: `${kind.replace("_", " ")}: ${message}`,
      })),
    ),
  ].join("\n");
}
