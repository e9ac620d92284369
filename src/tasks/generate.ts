/** Generates task packages. This module is light: a family's generator loads only when it is called. */
import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { TieoutError } from "../errors.ts";
import { MECHANISMS } from "./vat-chain/mechanisms.ts";

const GENERATORS = {
  "vat-chain": async () => (await import("./vat-chain/write-task.ts")).writeVatTask,
};

export const generateOptionsSchema = z
  .strictObject({
    family: z.enum(Object.keys(GENERATORS) as (keyof typeof GENERATORS)[]).default("vat-chain"),
    seed: z
      .union([z.string().min(1).max(256), z.int()])
      .optional()
      .describe("Whoever knows or guesses it can rebuild the key. Leave it out for 128 secret bits."),
    scale: z.number().min(0.02).max(10).default(1).describe("1 is about 1,430 chains and 60 MB."),
    plants: z.array(z.enum(MECHANISMS)).min(1).optional().describe("The faults to plant. All, if left out."),
    control: z.boolean().default(false).describe("Plant nothing, so that every return is right."),
  })
  .refine(({ control, plants }) => !(control && plants), {
    path: ["plants"],
    error: "a control task has none; give either plants or control",
  });

export type GenerateOptions = z.input<typeof generateOptionsSchema>;

/** It tells what the task's answer is, so it is for the operator alone. It never holds the seed. */
export const generatedTaskSchema = z.object({
  family: z.string(),
  scale: z.number(),
  plants: z.array(z.string()),
  chains: z.int(),
  chain_documents: z.int(),
  trap_documents: z.int(),
  returns: z.int(),
  returns_to_amend: z.int(),
  exposure_eur: z.number(),
});

export type GeneratedTask = z.infer<typeof generatedTaskSchema>;

/**
 * Writes a task package, with the agent's inputs in `app/`, into a folder that is new or empty.
 * The work is bound by the CPU, so a server should call this in a thread or process of its own.
 */
export async function generateTask(options: GenerateOptions, outDir: string): Promise<GeneratedTask> {
  const parsed = generateOptionsSchema.safeParse(options);
  if (!parsed.success) {
    const causes = parsed.error.issues.map(
      ({ path, message }) => `${path[0]?.toString() ?? "options"}: ${message}`,
    );
    throw new TieoutError("invalid_request", causes.join("; "));
  }
  const { family, seed = randomBytes(16).toString("hex"), scale, control, plants = MECHANISMS } = parsed.data;
  const writeTask = await GENERATORS[family]();

  await mkdir(outDir, { recursive: true });
  if ((await readdir(outDir)).length > 0) {
    throw new TieoutError("conflict", `${outDir} is not empty. Name a new or empty folder.`);
  }
  // Of two runs that both found the folder empty, only one can create this.
  await mkdir(join(outDir, "tests"));
  try {
    return { family, scale, ...(await writeTask(String(seed), scale, control ? [] : plants, outDir)) };
  } catch (error) {
    for (const part of ["app", "tests", "instruction.md", "task.toml"]) {
      await rm(join(outDir, part), { recursive: true, force: true });
    }
    throw error;
  }
}
