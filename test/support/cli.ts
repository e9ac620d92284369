import { execFile } from "node:child_process";
import { packagePath } from "../../src/paths.ts";

/** Runs the built command as a user would, and gives its exit code and output. */
export function tieout(args, { env = {}, cwd } = {}) {
  const options = { env: { ...process.env, DATABASE_URL: "", ...env }, cwd, maxBuffer: 2 ** 28 };
  return new Promise((resolve) => {
    execFile(process.execPath, [packagePath("dist/bin/main.js"), ...args], options, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, stdout, stderr }),
    );
  });
}
