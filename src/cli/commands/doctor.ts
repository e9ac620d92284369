import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { packagePath } from "../../paths.ts";
import { EXIT } from "../exit-codes.ts";

export function registerDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check that this machine can grade, and say what to install if not")
    .action(async () => {
      const { check, checkSandbox, formatChecks } = await import("../../sandbox/checks.ts");
      const { describeDatabase } = await import("../../store/database.ts");
      const checks = [
        await check("node", nodeVersion),
        ...(await checkSandbox()),
        await check("database", describeDatabase),
      ];
      console.log(formatChecks(checks));
      if (!checks.every(({ ok }) => ok)) process.exitCode = EXIT.unavailable;
    });
}

function nodeVersion(): string {
  const { engines } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
  const oldest = engines.node.replace(">=", "");
  const { node } = process.versions;
  if (node.localeCompare(oldest, "en", { numeric: true }) >= 0) return node;
  throw new Error(`${node} is too old. Install Node ${oldest} or later.`);
}
