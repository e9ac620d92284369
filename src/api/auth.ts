import { timingSafeEqual } from "node:crypto";
import rateLimit from "@fastify/rate-limit";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { sha256 } from "../digest.ts";
import { TieoutError } from "../errors.ts";
import type { Service } from "../jobs/service.ts";
import { ADMIN, type Viewer } from "../schemas/tokens.ts";
import { holderOf } from "../store/tokens.ts";

declare module "fastify" {
  interface FastifyRequest {
    /** Null without a valid token. */
    holder: Viewer | null;
  }
  interface FastifyContextConfig {
    /** The least that a caller must be. A route that does not say is for admins. */
    access?: "anyone" | "team" | "admin";
  }
}

/** In this order, before any body is read: who is calling, how often, and whether they may. */
export async function guardRoutes(app: FastifyInstance, service: Service): Promise<void> {
  const { config } = service;
  app.decorateRequest("holder", null);
  app.addHook("onRequest", async (request) => {
    const token = /^Bearer +(\S+) *$/i.exec(request.headers.authorization ?? "")?.[1];
    if (token) request.holder = await identify(service, token);
  });

  await app.register(rateLimit, {
    timeWindow: 60_000,
    allowList: ({ holder }) => holder?.role === "admin",
    keyGenerator: ({ holder, ip }) => (holder ? `team ${holder.team}` : ip),
    max: ({ holder }) => (holder ? config.teamRate : config.anonymousRate),
    errorResponseBuilder: (_request, { max, after }) =>
      new TieoutError("rate_limited", `The limit is ${max} requests a minute. Try again in ${after}.`),
  });

  app.addHook("preParsing", async (request) => {
    const { access = "admin" } = request.routeOptions.config;
    if (access === "anyone" || request.is404) return;
    if (viewerOf(request).role !== "admin" && access === "admin") {
      throw new TieoutError("forbidden", "This needs an admin token.");
    }
  });
}

export function viewerOf({ holder, headers }: FastifyRequest): Viewer {
  if (holder) return holder;
  throw new TieoutError(
    "unauthorized",
    headers.authorization
      ? "The token is unknown or revoked."
      : 'Send a token in the header "Authorization: Bearer TOKEN".',
  );
}

export async function identify({ sql, config }: Service, token: string): Promise<Viewer | null> {
  const digest = (text: string) => Buffer.from(sha256(text));
  if (config.adminToken && timingSafeEqual(digest(token), digest(config.adminToken))) return ADMIN;
  return holderOf(sql, token);
}
