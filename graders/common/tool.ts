// Scoring what the tool wrote on a holdout. That output can spell out the holdout, so all detail goes into evidence,
// and notes are fixed sentences.
import { type TableFile, UnreadableFile } from "./documents.ts";
import { tableOf } from "./evidence.ts";
import { type Part, TOOL_STATUS, type Tolerances, type Tool, type ToolContent } from "./family.ts";
import type { Note, RunLimits, ToolVerdict } from "./grade.ts";
import { Notes } from "./notes.ts";
import { mean, rounded } from "./share.ts";

export const TOOL_OUTPUT = "output.csv";

export interface ToolOutput {
  holdout: string;
  verdict: ToolVerdict;
  /** Null where the tool wrote nothing. Throws UnreadableFile. */
  open: (() => TableFile) | null;
}

function ending(verdict: ToolVerdict, limits: RunLimits): string | null {
  const endings: Record<ToolVerdict, string | null> = {
    ok: null,
    no_tool: null,
    failed: "exited with an error",
    time_limit: `was stopped after ${limits.wall_seconds} s`,
    memory_limit: `was stopped at ${limits.memory_mb} MB of memory`,
    process_limit: `was stopped at ${limits.processes} processes`,
    scratch_limit: `was stopped at ${limits.scratch_mb} MB of scratch space`,
    output_limit: `wrote more than ${limits.output_mb} MB of output`,
    log_limit: `printed more than the ${limits.log_kb} KB of log that is kept`,
    output_not_a_file: "left something other than a regular file as its output",
  };
  return endings[verdict];
}

const STATUS: Partial<Record<ToolVerdict, number>> = {
  ok: TOOL_STATUS.ok,
  log_limit: TOOL_STATUS.ok,
  time_limit: TOOL_STATUS.timedOut,
  no_tool: TOOL_STATUS.noTool,
  output_limit: TOOL_STATUS.unreadable,
  output_not_a_file: TOOL_STATUS.unreadable,
};

export function gradeToolOutput(
  tool: Tool,
  { holdout, verdict, open }: ToolOutput,
  key: unknown,
  rules: { tolerances: Tolerances; limits: RunLimits },
): { part: Part; notes: Note[] } {
  const remarks = new Notes();
  const faults = [ending(verdict, rules.limits)];
  let status = STATUS[verdict] ?? TOOL_STATUS.failed;
  let content: ToolContent | null = null;
  try {
    if (open) content = tool.read(open(), TOOL_OUTPUT, remarks);
    else if (status < TOOL_STATUS.noTool) faults.push("wrote no output file");
    if (content?.where === null) faults.push("wrote output without the header row of a register");
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    status = TOOL_STATUS.unreadable;
    faults.push("wrote output that cannot be read");
    remarks.add({ file: TOOL_OUTPUT }, error.message);
  }

  const part = tool.grade(content, key, { holdout, status, tolerances: rules.tolerances });
  const told = faults.filter(Boolean).join(" and ");
  const notes = told ? [{ message: `On the holdout "${holdout}", the tool ${told}.` }] : [];
  const causes =
    content === null ? [{ size: 1, message: notes[0]?.message ?? "There is no tool." }] : part.causes;
  const title = `Notes on the tool's output (${holdout})`;
  const exhibits = [
    ...(part.exhibits ?? []),
    ...tableOf(title, ["Note"], remarks.list(), (note) => [note.message]),
  ];
  return { part: { ...part, causes, exhibits }, notes };
}

/** The tool's component: the mean over the holdouts. */
export function combineHoldouts(parts: readonly Part[]): Part {
  return {
    score: rounded(mean(parts.map((part) => part.score))),
    metrics: Object.assign({}, ...parts.map((part) => part.metrics)),
    causes: parts.flatMap((part) => part.causes),
    exhibits: parts.flatMap((part) => part.exhibits ?? []),
  };
}
