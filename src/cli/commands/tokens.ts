import type { Command } from "commander";
import { connect, type ServerOptions, withServerOptions } from "../connection.ts";
import { formatOption } from "../options.ts";
import { print, textTable } from "../output.ts";

export function registerTokens(program: Command): void {
  const tokens = program.command("tokens").description("create, list and revoke tokens");

  withServerOptions(tokens.command("create").description("make a token, and print it this once"))
    .option("--team <name>", "the team that it submits for")
    .option("--admin", "make an admin token")
    .option("--label <text>", "what it is for")
    .addOption(formatOption("text", "json"))
    .action(
      async (options: ServerOptions & { team?: string; admin?: true; label?: string; format: string }) => {
        const { team, label, admin } = options;
        const issued = await (await connect(options)).createToken({
          team,
          label,
          role: admin ? "admin" : "team",
        });
        print(options.format, issued, () => issued.token);
      },
    );

  withServerOptions(tokens.command("list").description("list tokens, without their secrets"))
    .addOption(formatOption("text", "json"))
    .action(async (options: ServerOptions & { format: string }) => {
      const all = await (await connect(options)).tokens();
      const rows = all.map((token) => [
        token.id,
        token.role,
        token.team,
        token.label,
        token.created_at,
        token.revoked_at,
      ]);
      print(options.format, all, () =>
        textTable(["ID", "ROLE", "TEAM", "LABEL", "CREATED", "REVOKED"], rows),
      );
    });

  withServerOptions(tokens.command("revoke").description("revoke a token at once"))
    .argument("<id>", "as `tokens list` shows it")
    .action(async (id: string, options: ServerOptions) => {
      const { team } = await (await connect(options)).revokeToken(id);
      console.log(`Revoked token ${id} of team ${team}.`);
    });
}
