import { ERROR_STATUS, type ErrorCode } from "../errors.ts";

export const EXIT = {
  ok: 0,
  /** The command ran and its answer is "no": a check failed, the budget is spent. */
  failed: 1,
  /** The command line or an input file is wrong. */
  usage: 2,
  /** Something that Tieout needs is missing: the sandbox, the runtime, the database or the server. */
  unavailable: 3,
} as const;

export function exitCodeOf(code: ErrorCode): number {
  if (code === "unavailable") return EXIT.unavailable;
  // From 429 on, nothing is wrong with the request.
  return ERROR_STATUS[code] < 429 ? EXIT.usage : EXIT.failed;
}
