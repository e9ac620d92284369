import type { Command } from "commander";
import { TieoutError } from "../../errors.ts";

export function registerSetup(program: Command): void {
  program
    .command("setup")
    .description("install bubblewrap and the Python runtime that tools run on")
    .option("--quiet", "print nothing when all is there")
    .option("--no-check", "do not try the sandbox, as in an image build, which cannot start one")
    .addHelpText(
      "after",
      `
System packages come from apt-get, for root or a user with sudo and no password. The runtime comes
from micromamba or conda, otherwise from pip, and goes into $XDG_CACHE_HOME/tieout or ~/.cache/tieout.
Set TIEOUT_RUNTIME to use a Python prefix of your own instead. It is safe to repeat.`,
    )
    .action(async (options: { quiet?: true; check: boolean }) => {
      const { ensureSetUp } = await import("../../sandbox/setup.ts");
      const installed = await ensureSetUp();
      if (!options.check) return;
      if (options.quiet && !installed) {
        const { openSandbox } = await import("../../sandbox/index.ts");
        await openSandbox();
        return;
      }
      const { checkSandbox, formatChecks } = await import("../../sandbox/checks.ts");
      const failed = (await checkSandbox()).filter(({ ok }) => !ok);
      if (failed.length > 0)
        throw new TieoutError("unavailable", `Tools cannot run.\n${formatChecks(failed)}`);
      console.error("The sandbox and the tool runtime are ready.");
    });
}
