import swagger from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import { jsonSchemaTransform, jsonSchemaTransformObject } from "fastify-type-provider-zod";
import { problemSchema } from "../schemas/common.ts";
import { FOR_ANYONE } from "./routes/routes.ts";

const PROBLEM = {
  description: "A problem",
  content: { "application/problem+json": { schema: problemSchema } },
};

// The page may talk to this server only, whatever its script would like to fetch.
const DOCS_POLICY = "default-src 'self' 'unsafe-inline' data: blob:; frame-ancestors 'none'";

export async function describeApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: {
        title: "Tieout",
        version: "1",
        description:
          "Deterministic grading for AI agent benchmarks. Errors are problem details with a stable code.",
        license: { name: "MIT", identifier: "MIT" },
      },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
    },
    transform(operation) {
      const { schema = {}, route } = operation;
      const access = route.config?.access ?? "admin";
      const description = [schema.description, access === "admin" && "Admins only."]
        .filter(Boolean)
        .join(" ");
      return jsonSchemaTransform({
        ...operation,
        schema: {
          hide: schema.tags === undefined,
          ...schema,
          ...(description && { description }),
          security: access === "anyone" ? [] : [{ token: [] }],
          response: { ...(schema.response as object), default: PROBLEM },
        },
      });
    },
    transformObject: jsonSchemaTransformObject,
  });

  app.get("/openapi.yaml", { config: FOR_ANYONE }, (_request, reply) =>
    reply.type("application/yaml").send(app.swagger({ yaml: true })),
  );

  await app.register(async (docs) => {
    docs.addHook("onRoute", (route) => {
      route.config = { ...route.config, ...FOR_ANYONE };
    });
    docs.addHook(
      "onRequest",
      async (_request, reply) => void reply.header("content-security-policy", DOCS_POLICY),
    );
    await docs.register(import("@scalar/fastify-api-reference"), {
      routePrefix: "/docs",
      configuration: {
        pageTitle: "Tieout API",
        withDefaultFonts: false,
        telemetry: false,
        agent: { disabled: true },
        mcp: { disabled: true },
        showDeveloperTools: "never",
        hideClientButton: true,
      },
    });
  });
}
