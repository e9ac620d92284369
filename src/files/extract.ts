import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, TieoutError } from "../errors.ts";
import { walk } from "./archive.ts";
import { TASK_LIMITS } from "./limits.ts";

/** Unpacks a task. Unlike a bundle it must be whole: a holdout that lacks a file would give wrong scores. */
export function extractArchive(source: Uint8Array | string, dir: string): Promise<void> {
  mkdirSync(dir, { recursive: true });
  const placeOf = (path: string) => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    return join(dir, path);
  };
  const refuse = (path: string, cause: string) => {
    throw new TieoutError("invalid_archive", `The archive's entry ${path} cannot be unpacked: ${cause}.`);
  };
  return walk(source, TASK_LIMITS, {
    file(path, read) {
      let bytes: Uint8Array;
      try {
        bytes = read();
      } catch (error) {
        return refuse(path, messageOf(error));
      }
      writeFileSync(placeOf(path), bytes);
    },
    again: (path, earlier) => copyFileSync(join(dir, earlier), placeOf(path)),
    skip: refuse,
  });
}
