import { z } from "zod";

const count = z.int().nonnegative().nullable().default(null);
const measure = z.number().nonnegative().max(1e12).nullable().default(null);

/** What an attempt used. Unknown is null, never 0. */
export const usageSchema = z
  .strictObject({
    input_tokens: count.describe("Includes the cached ones"),
    cached_tokens: count,
    output_tokens: count,
    cost_usd: measure,
    wall_seconds: measure,
    model_calls: count,
    tool_calls: count,
    peak_memory_mb: measure,
  })
  .refine((usage) => (usage.cached_tokens ?? 0) <= (usage.input_tokens ?? Number.POSITIVE_INFINITY), {
    path: ["cached_tokens"],
    message: "exceeds input_tokens, which must include the cached ones",
  });

export type Usage = z.infer<typeof usageSchema>;

/** What was reported, with its gaps filled from the record of the run where the two fit together. */
export function completeUsage(reported: Usage, recorded: Usage | null): Usage {
  const given = Object.entries(reported).filter(([, value]) => value !== null);
  return usageSchema.safeParse({ ...recorded, ...Object.fromEntries(given) }).data ?? reported;
}
