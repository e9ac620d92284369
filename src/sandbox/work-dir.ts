/** The working directory, reached from outside by a descriptor. That keeps its tmpfs alive after the sandbox. */
import {
  chmodSync,
  chownSync,
  closeSync,
  constants,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { CALLER_IS_ROOT, UNPRIVILEGED_ID } from "./root-caller.ts";
import type { RunRequest } from "./types.ts";

/** Linux's flag for a handle that names a file without opening it, whatever its type and mode. */
const O_PATH = 0o10000000;

/** Descriptors, each used as a path, to be closed together. */
export class Handles {
  readonly #open: number[] = [];

  /** A link in the last place is not followed. */
  open(path: string) {
    const fd = openSync(path, O_PATH | constants.O_NOFOLLOW);
    this.#open.push(fd);
    return { path: `/proc/self/fd/${fd}`, stats: fstatSync(fd) };
  }

  close(): void {
    for (const fd of this.#open.splice(0)) closeSync(fd);
  }
}

export function isPlainPath(path: string): boolean {
  return path.split("/").every((part) => !["", ".", ".."].includes(part));
}

/** Runs before the tool does, so there are no links to beware of yet. */
export function fillWorkDir(workDir: string, { files, output }: RunRequest): void {
  const handOver = (path: string) => {
    chmodSync(path, 0o755);
    if (CALLER_IS_ROOT) chownSync(path, UNPRIVILEGED_ID, UNPRIVILEGED_ID);
  };
  const makeFolder = (path: string) => {
    if (existsSync(path)) return;
    makeFolder(dirname(path));
    mkdirSync(path);
    handOver(path);
  };
  makeFolder(dirname(join(workDir, output)));
  for (const file of files) {
    const path = join(workDir, file.path);
    makeFolder(dirname(path));
    writeFileSync(path, file.bytes);
    handOver(path);
  }
}

/** The output's size while the tool runs, or 0 where it cannot be told yet. */
export function outputSize(workDir: string, output: string): number {
  return visitOutput(workDir, output, false, (file) => (typeof file === "string" ? 0 : file.size));
}

/** For use once every process of the run has ended. */
export function takeOutput(workDir: string, output: string, maxBytes: number) {
  return visitOutput(workDir, output, true, (file) => {
    if (typeof file === "string") return file;
    return file.size > maxBytes ? "output_limit" : readFileSync(file.path);
  });
}

type Found = { path: string; size: number } | "missing" | "output_not_a_file";

/** Walks to the output one name at a time, so that no link is followed. `unlock` undoes a tool's chmod. */
function visitOutput<T>(workDir: string, output: string, unlock: boolean, visit: (found: Found) => T): T {
  const handles = new Handles();
  const find = (folder: string, [name, ...rest]: string[]): Found => {
    if (unlock) chmodSync(folder, 0o700);
    const { path, stats } = handles.open(`${folder}/${name}`);
    if (rest.length > 0) return stats.isDirectory() ? find(path, rest) : "output_not_a_file";
    if (!stats.isFile()) return "output_not_a_file";
    if (unlock) chmodSync(path, 0o600);
    return { path, size: stats.size };
  };
  try {
    return visit(find(workDir, output.split("/")));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || (code === "EACCES" && !unlock)) return visit("missing");
    throw error;
  } finally {
    handles.close();
  }
}
