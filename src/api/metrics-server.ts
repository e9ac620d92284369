import Fastify, { type FastifyInstance } from "fastify";
import type { Service } from "../jobs/service.ts";
import { listen } from "./listen.ts";
import { sendProblem } from "./problems.ts";

/** For a worker without an API, whose stage times and verdicts no other process knows. */
export async function serveMetrics(service: Service, host: string, port: number): Promise<FastifyInstance> {
  const { metrics } = service;
  const app = Fastify().setErrorHandler(sendProblem);
  app.get("/metrics", async (_request, reply) =>
    reply.type(metrics.contentType).send(await metrics.render()),
  );
  await listen(app, host, port).catch(async (error) => {
    await service.close();
    throw error;
  });
  return app;
}
