import type { RunLimits, RunVerdict } from "../../graders/common/grade.ts";

/** Inside the sandbox: the writable working directory, which is also HOME and TMPDIR. */
export const WORK_DIR = "/work";

export interface RunRequest {
  command: readonly string[];
  /** Copied into WORK_DIR, writable and executable, at these relative paths. */
  files: readonly { path: string; bytes: Uint8Array }[];
  /** Host folders to show read-only, by their absolute path inside the sandbox. They may be private to the caller. */
  mounts: Readonly<Record<string, string>>;
  /** The one file to bring back, relative to WORK_DIR. Its folder exists when the command starts. */
  output: string;
  limits: RunLimits;
  signal?: AbortSignal | undefined;
}

export interface RunOutcome {
  verdict: RunVerdict;
  /** Null when a limit ended the run. */
  exitCode: number | null;
  /** What the output file held at the end, whatever the verdict. Null if it is missing, too large or no regular file. */
  output: Uint8Array | null;
  log: string;
  wallMs: number;
}

export interface Sandbox {
  /** Identifies the tool runtime: the same interpreters and library versions give the same value on any machine. */
  readonly fingerprint: string;
  /** Rejects only for our own faults, or when aborted. Whatever the command does is a verdict. */
  run(request: RunRequest): Promise<RunOutcome>;
}
