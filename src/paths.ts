import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

// This file runs from dist/src once built, and from src under the test runner.
const here = dirname(fileURLToPath(import.meta.url));
const packageRoot = join(here, import.meta.url.endsWith(".ts") ? ".." : "../..");

/** A file that ships with the package. Threads and child processes start from `dist/`. */
export function packagePath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}
