import { Piscina } from "piscina";
import { TieoutError } from "../errors.ts";
import { packagePath } from "../paths.ts";
import type { TaskContent } from "../store/tasks.ts";
import type { PrepareAnswer, PrepareRequest, TaskSource } from "./task-preparer-thread.ts";

/** Unpacks or generates tasks off the API's thread. A thread ends when idle, and its memory with it. */
export function createTaskPreparer(scratchDir: string) {
  const pool = new Piscina<PrepareRequest, PrepareAnswer>({
    filename: packagePath("dist/src/jobs/task-preparer-thread.js"),
    minThreads: 0,
    // So that an upload need not wait for the starter suite.
    maxThreads: 2,
    idleTimeout: 2000,
    atomics: "disabled",
    resourceLimits: { maxOldGenerationSizeMb: 4096 },
  });
  return {
    async prepare(source: TaskSource): Promise<TaskContent> {
      const answer = await pool.run({ source, scratchDir });
      if ("code" in answer) throw new TieoutError(answer.code, answer.message);
      return answer;
    },
    close: () => pool.destroy(),
  };
}
