import type { Command } from "commander";

/** Each module declares its options only, and imports its work when run, so that `--help` stays quick. */
export const commands: ((program: Command) => void)[] = [];
