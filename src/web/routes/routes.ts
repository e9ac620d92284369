import type { FastifyReply } from "fastify";
import type { FastifyPluginAsyncZod } from "fastify-type-provider-zod";
import type { Service } from "../../jobs/service.ts";
import type { PageName, PropsOf } from "../render.tsx";

export type Show = <Name extends PageName>(
  reply: FastifyReply,
  name: Name,
  title: string,
  props: PropsOf<Name>,
) => Promise<string>;

/** One subject's pages. Each states `config.access` as the API's routes do, and reads through the same views. */
export type Pages = FastifyPluginAsyncZod<{ service: Service; show: Show }>;

export const SEE_OTHER = 303;
/** For a list of tasks to choose from. */
export const MOST_CHOICES = 5000;
