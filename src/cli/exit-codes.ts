export const EXIT = {
  ok: 0,
  /** The command ran and its answer is "no": a check failed, a bundle was refused. */
  failed: 1,
  /** The command line or an input file is wrong. */
  usage: 2,
  /** Something that Tieout needs is missing: the sandbox, the runtime, the database or the server. */
  unavailable: 3,
} as const;
