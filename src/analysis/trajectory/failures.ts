// ATIF has no field for a failed call, so failure is read from what harnesses put in the output.

/** Harnesses put their verdict at one end of the output. */
const EDGE = 2000;

const EXIT_STATUS =
  /^(?:\[?(?:(?:the )?(?:command|process) \w+ with (?:exit )?|exit[ _])(?:code|status):? ?|<returncode>|.{0,2000}?"(?:exit_code|returncode)": ?)(-?\d+)(?:\.?\]?\r?$|<|[,}])/im;
const REFUSAL =
  /^\s*(?:<tool_use_error>|\[error\]|error\b[: ]|(?:cat|head|tail|sed|ls|grep): .*No such file)/i;
const CRASH =
  /^(?:Traceback \(most recent call last\)|[\w.]*(?:Error|Exception): |FAILED |fatal: |\[error\]|.{0,200}: (?:command not found|No such file or directory|Permission denied)\r?$)/;

/**
 * The line that shows why a call failed, or null.
 * @param showsFiles the output is the text of files, where a traceback is no failure of this call
 */
export function failureIn(
  call: { output?: string | null | undefined; failed?: boolean | undefined },
  showsFiles: boolean,
): string | null {
  if (call.failed === false) return null;
  const output = call.output ?? "";
  const edges = output.length > 2 * EDGE ? `${output.slice(0, EDGE)}\n${output.slice(-EDGE)}` : output;
  const lines = edges.trim().split("\n");
  const status = EXIT_STATUS.exec([...lines.slice(0, 4), ...lines.slice(-3)].join("\n"))?.[1];
  const crash = lines.findLast((line) => CRASH.test(line));
  const failed =
    call.failed ?? (status ? Number(status) !== 0 : REFUSAL.test(edges) || (!showsFiles && !!crash));
  return failed ? (crash ?? (lines[0] || "The call failed without output")) : null;
}
