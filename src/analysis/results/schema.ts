import { z } from "zod";
import { labelSchema, nameSchema } from "../../schemas/common.ts";
import { metricSchema } from "../schemas.ts";

export const importOptionsSchema = z.strictObject({
  suite: labelSchema.optional().describe("For rows that name none"),
  harness: labelSchema.optional().describe("For rows that name none"),
  model: labelSchema.optional().describe("For rows that name none"),
  team: nameSchema.optional().describe("For an admin: the team that the results belong to"),
  replace: z
    .stringbool()
    .default(false)
    .describe("Overwrite stored results that differ, rather than refuse the file"),
});

export const importedSchema = z.object({
  source: z.literal("self_reported"),
  team: z.string(),
  added: z.int(),
  unchanged: z.int().describe("Results that were stored already"),
  replaced: z.int(),
  ignored_columns: z.array(z.string()),
  suites: z
    .array(z.object({ suite: z.string(), metric: metricSchema, tasks: z.int(), solvers: z.int() }))
    .describe("What the file holds"),
});
export type Imported = z.infer<typeof importedSchema>;
