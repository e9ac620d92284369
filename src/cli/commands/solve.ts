import { type Command, Option } from "commander";
import { STRATEGIES, type Strategy } from "../../tasks/vat-chain/solver/strategies.ts";

const WARNINGS_SHOWN = 10;

export function registerSolve(program: Command): void {
  const strategies = Object.entries(STRATEGIES).map(([name, effect]) => `  ${name.padEnd(17)}${effect}`);
  program
    .command("solve")
    .description("write the reference solution of a VAT task")
    .argument("<app-dir>", "the agent's inputs: the folder that holds sap, tax and templates")
    .requiredOption("--out <dir>", "where the deliverables go")
    .addOption(
      new Option("--strategy <name>", "how to solve it")
        .choices(Object.keys(STRATEGIES))
        .default("reference"),
    )
    .addHelpText(
      "after",
      `\nStrategies:\n${strategies.join("\n")}\n\nExample:\n  tieout solve task/app --out bundle`,
    )
    .action(async (appDir: string, { out, strategy }: { out: string; strategy: Strategy }) => {
      const { solve } = await import("../../tasks/vat-chain/solver/index.ts");
      const { formatAmount } = await import("../../tasks/vat-chain/solver/deliverables/memo-text.ts");
      const solution = await solve(appDir, out, { strategy });
      // A weaker strategy leaves things out on purpose.
      const warnings = strategy === "reference" ? solution.warnings : [];
      for (const warning of warnings.slice(0, WARNINGS_SHOWN)) console.error(`warning: ${warning}`);
      if (warnings.length > WARNINGS_SHOWN)
        console.error(`and ${warnings.length - WARNINGS_SHOWN} more warnings`);
      console.log(`Chain documents   ${solution.chainDocuments}`);
      console.log(`Returns to amend  ${solution.amendedReturns} of ${solution.returns}`);
      console.log(`Exposure          EUR ${formatAmount(solution.exposure)}`);
      console.log(`Written to        ${out}`);
    });
}
