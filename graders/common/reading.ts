// Reading a deliverable, which needs no key. Whatever is wrong with the file ends as a note.
import { type BundleFiles, UnreadableFile } from "./documents.ts";
import type { Deliverable } from "./family.ts";
import type { Check, Note } from "./grade.ts";
import { Notes } from "./notes.ts";
import { clip } from "./text.ts";

export interface Reading {
  format: Check["format"];
  notes: Note[];
  /** Null for a missing or unreadable file. */
  content: unknown;
}

function absent(deliverable: Deliverable, detail: string, notes: Note[]): Reading {
  return {
    content: null,
    format: deliverable.checks.map(({ name }) => ({ name, passed: false, detail })),
    notes,
  };
}

export async function readDeliverable(
  deliverable: Deliverable,
  files: BundleFiles,
  [path, ...standIns]: readonly string[],
): Promise<Reading> {
  if (path === undefined) return absent(deliverable, `There is no ${deliverable.noun}.`, []);
  try {
    const notes = new Notes();
    const content = await deliverable.read(files, [path, ...standIns], notes);
    const format = deliverable.checks.map(({ name, fault }) => {
      const found = fault(content);
      return { name, passed: !found, detail: `${clip(path, 120)}: ${found ?? "as the template asks"}.` };
    });
    return { content, format, notes: notes.list() };
  } catch (error) {
    if (!(error instanceof UnreadableFile)) throw error;
    const notes = new Notes();
    notes.add({ file: path }, `it cannot be read, and counts as missing: ${error.message}`);
    return absent(deliverable, `The ${deliverable.noun} cannot be read.`, notes.list());
  }
}
