import { z } from "zod";
import { usageSchema } from "../../usage.ts";
import { CALL_KINDS } from "./effects.ts";
import { STALL_KINDS } from "./stalls.ts";

export const DEFAULT_WINDOW = 131_072;
export const windowSchema = z.coerce
  .number()
  .int()
  .min(256)
  .max(100_000_000)
  .describe("A context window, in tokens");

const turn = z.int().describe("Agent steps count from 1");
const seconds = z.number().nullable().describe("Since the first step; null without timestamps");

const fitSchema = z.object({
  fits: z.boolean(),
  first_overflow_turn: turn.nullable(),
  peak_tokens: z.int(),
});

const replaySchema = z.object({
  window: z.int(),
  full: fitSchema.describe("With the whole record in the prompt"),
  view: fitSchema.describe("With the working view"),
  shortened: z.boolean(),
  first_shortened_turn: turn.nullable(),
  median_removed_share: z
    .number()
    .nullable()
    .describe("Of the prompt's characters, over the shortened turns"),
  turns: z
    .array(z.object({ turn, full_tokens: z.int(), view_tokens: z.int(), removed_share: z.number() }))
    .describe("The prompt that each turn starts from. Tokens are estimated as characters / 4"),
});
export type Replay = z.infer<typeof replaySchema>;

export const trajectoryAnalysisSchema = z
  .object({
    schema_version: z.string(),
    agent: z.object({ name: z.string(), version: z.string().nullable(), model: z.string().nullable() }),
    usage: usageSchema,
    subagents: z.int().describe("Embedded subagents count in `usage`, and have no turns here"),
    turns: z.array(
      z.object({
        turn,
        step_id: z.int(),
        start_seconds: seconds,
        context_tokens: z
          .int()
          .nullable()
          .describe("As recorded; `replay.turns` has an estimate for every turn"),
        cached_tokens: z.int().nullable(),
        output_tokens: z.int().nullable(),
      }),
    ),
    calls: z.array(
      z.object({
        turn,
        tool: z.string(),
        kind: z.enum(CALL_KINDS),
        summary: z.string().describe("The command or path, cut to one line"),
        start_seconds: seconds,
        end_seconds: seconds.describe("When the next step began. The calls of one turn share their times"),
        output_characters: z.int(),
        error: z.string().nullable().describe("The line that shows a failure; null for a call that passed"),
      }),
    ),
    deliverable_writes: z.array(
      z.object({
        turn,
        call: z.int().describe("An index into `calls`"),
        path: z.string(),
        inferred: z.boolean().describe("Read from the source of a script that the call ran"),
      }),
    ),
    stalls: z.array(z.object({ kind: z.enum(STALL_KINDS), turn, since_turn: turn, message: z.string() })),
    replay: replaySchema,
  })
  .meta({ id: "TrajectoryAnalysis" });
export type TrajectoryAnalysis = z.infer<typeof trajectoryAnalysisSchema>;
