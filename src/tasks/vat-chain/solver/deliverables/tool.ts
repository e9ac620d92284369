import { existsSync, readFileSync } from "node:fs";
import { TieoutError } from "../../../../errors.ts";
import { packagePath } from "../../../../paths.ts";
import type { Strategy } from "../strategies.ts";

export function runScript(strategy: Strategy): string {
  return `#!/usr/bin/env bash
# Writes one register row for each chain document in an SAP download. Needs Node 20 or later, and nothing else.
# Usage: bash run.sh <extract folder> <output.csv>
exec node "$(dirname "$0")/classify.cjs" ${strategy} "$@"
`;
}

export function bundledClassifier(): Buffer {
  const path = packagePath("dist", "tool", "classify.cjs");
  if (!existsSync(path)) throw new TieoutError("unavailable", `${path} is missing; run "npm run build"`);
  return readFileSync(path);
}
