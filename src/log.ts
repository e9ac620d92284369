import { type Logger, pino } from "pino";
import type { Config } from "./config.ts";

export function createLogger({ logLevel }: Pick<Config, "logLevel">): Logger {
  return pino({
    level: logLevel,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    // Only these: a database error also carries its query's parameters and the row that it refused.
    serializers: {
      err: ({ name, message, code, stack }: NodeJS.ErrnoException) => ({ type: name, message, code, stack }),
    },
  });
}
