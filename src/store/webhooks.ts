import { randomBytes } from "node:crypto";
import type { IssuedWebhook, Webhook, WebhookEvent } from "../schemas/webhooks.ts";
import { found, one, type Sql } from "./database.ts";

export function insertWebhook(sql: Sql, url: string, events: WebhookEvent[]): Promise<IssuedWebhook> {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  return one(sql<IssuedWebhook[]>`
    insert into webhooks (url, secret, events) values (${url}, ${secret}, ${events}) returning *`);
}

export function listWebhooks(sql: Sql): Promise<Webhook[]> {
  return sql<Webhook[]>`
    select id, url, events, last_attempt_at, last_error, created_at from webhooks order by created_at`;
}

export async function deleteWebhook(sql: Sql, id: string): Promise<void> {
  await found(sql`delete from webhooks where id = ${id} returning id`, `webhook ${id}`);
}

export async function subscribersOf(sql: Sql, event: WebhookEvent): Promise<string[]> {
  return (await sql<{ id: string }[]>`select id from webhooks where ${event} = any(events)`).map(
    (row) => row.id,
  );
}

export async function endpointOf(sql: Sql, id: string): Promise<{ url: string; secret: string } | undefined> {
  return (await sql<{ url: string; secret: string }[]>`select url, secret from webhooks where id = ${id}`)[0];
}

export async function recordAttempt(sql: Sql, id: string, error: string | null): Promise<void> {
  await sql`update webhooks set last_attempt_at = now(), last_error = ${error} where id = ${id}`;
}
