import { randomBytes } from "node:crypto";
import { sha256 } from "../digest.ts";
import { type Page, type PageQuery, toPage } from "../schemas/common.ts";
import type { IssuedToken, Token, Viewer } from "../schemas/tokens.ts";
import { found, one, type Sql, where } from "./database.ts";

const columns = (sql: Sql) => sql`id, role, team, label, created_at, revoked_at`;

/** A token has 256 random bits, so a fast hash is enough to store. */
export async function issueToken(sql: Sql, holder: Viewer & { label?: string }): Promise<IssuedToken> {
  const token = `tieout_${randomBytes(32).toString("base64url")}`;
  const row = await one(sql<Token[]>`
    insert into tokens (secret_sha256, role, team, label)
    values (${sha256(token)}, ${holder.role}, ${holder.team}, ${holder.label ?? null})
    returning ${columns(sql)}`);
  return { ...row, token };
}

export async function holderOf(sql: Sql, token: string): Promise<Viewer | null> {
  const [viewer] = await sql<Viewer[]>`
    select role, team from tokens where secret_sha256 = ${sha256(token)} and revoked_at is null`;
  return viewer ?? null;
}

export async function listTokens(sql: Sql, { limit, cursor }: PageQuery): Promise<Page<Token>> {
  const rows = await sql<(Token & { cursor: string })[]>`
    select * from (select ${columns(sql)}, team || ' ' || id as cursor from tokens) listed
    ${where(sql, [cursor !== undefined && sql`cursor > ${cursor}`])}
    order by cursor limit ${limit + 1}`;
  return toPage(rows, limit);
}

export function revokeToken(sql: Sql, id: string): Promise<Token> {
  return found(
    sql<Token[]>`update tokens set revoked_at = coalesce(revoked_at, now()) where id = ${id}
      returning ${columns(sql)}`,
    `token ${id}`,
  );
}

export async function hasAdminToken(sql: Sql): Promise<boolean> {
  return (await sql`select from tokens where role = 'admin' and revoked_at is null limit 1`).count > 0;
}
