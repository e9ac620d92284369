// Opens a bundle once, and cuts it into what each later job needs. Runs on a thread.
import { UnreadableFile } from "../../graders/common/documents.ts";
import type { Family } from "../../graders/common/family.ts";
import { findDeliverables, TOOL_SCRIPT } from "../../graders/common/find.ts";
import type { Note } from "../../graders/common/grade.ts";
import { Notes } from "../../graders/common/notes.ts";
import { FAMILIES, familyNamed } from "../../graders/registry.ts";
import { sha256 } from "../digest.ts";
import { TieoutError } from "../errors.ts";
import { openBundle } from "../files/bundle.ts";
import type { BundleSource } from "./types.ts";

/** One deliverable's files. */
export interface Piece {
  family: string;
  component: string;
  /** The file that was taken, then any stand-ins. */
  files: Map<string, Uint8Array>;
  /** Why it must count as unreadable without being opened. */
  fault?: { path: string; cause: string };
}

export interface ToolFolder {
  /** Of run.sh in the bundle. */
  path: string;
  /** The copy's name in the sandbox, with which each file's path begins. */
  folder: string;
  files: { path: string; bytes: Uint8Array }[];
  digest: string;
}

export interface Unpacked {
  family: string;
  pieces: Piece[];
  tool: ToolFolder | null;
  notes: Note[];
}

function likeliestFamily(paths: readonly string[]): Family {
  const named = FAMILIES.map((family) => findDeliverables(paths, family, new Notes()).named);
  const [family, ...tied] = FAMILIES.filter((_, at) => named[at] === Math.max(...named));
  if (family && tied.length === 0) return family;
  const names = FAMILIES.map(({ name }) => name).join(" or ");
  throw new TieoutError(
    "invalid_request",
    `The bundle's file names do not show its family. Name one: ${names}.`,
  );
}

export async function unpack(input: { source: BundleSource; family: string | undefined }): Promise<Unpacked> {
  const bundle = await openBundle(input.source);
  const family = input.family === undefined ? likeliestFamily(bundle.paths) : familyNamed(input.family);
  const notes = new Notes();
  const layout = findDeliverables(bundle.paths, family, notes);
  for (const { path, reason } of bundle.skipped) notes.add({ file: path }, `left out: ${reason}`);

  function gather(paths: readonly string[]) {
    const files = new Map<string, Uint8Array>();
    const faults: { path: string; cause: string }[] = [];
    for (const path of paths) {
      try {
        const bytes = bundle.bytes(path);
        // A view would take the whole of its buffer to the next thread.
        files.set(path, bytes.length === bytes.buffer.byteLength ? bytes : new Uint8Array(bytes));
      } catch (error) {
        if (!(error instanceof UnreadableFile)) throw error;
        faults.push({ path, cause: error.message });
      }
    }
    return { files, faults };
  }

  function toolIn(root: string): ToolFolder {
    const folder = family.tool?.copyAs ?? root.split("/").at(-2) ?? "";
    const { files: own, faults } = gather(bundle.paths.filter((path) => path.startsWith(root)));
    for (const { path, cause } of faults) notes.add({ file: path }, `left out of the tool: ${cause}`);
    const script = own.get(root + TOOL_SCRIPT) ?? new Uint8Array();
    if (Buffer.from(script).includes("\r\n")) {
      notes.add(
        { file: root + TOOL_SCRIPT },
        "it has CRLF line ends, which bash takes as part of each command",
      );
    }
    const files = [...own].map(([path, bytes]) => ({ path: `${folder}/${path.slice(root.length)}`, bytes }));
    const digest = sha256(JSON.stringify(files.map(({ path, bytes }) => [path, sha256(bytes)])));
    return { path: root + TOOL_SCRIPT, folder, files, digest };
  }

  const pieces = family.deliverables.map(({ component }): Piece => {
    const { files, faults } = gather(layout.files[component] ?? []);
    return { family: family.name, component, files, ...(faults[0] && { fault: faults[0] }) };
  });
  const tool = layout.tool === null ? null : toolIn(layout.tool);
  return { family: family.name, pieces, tool, notes: notes.list() };
}
