// Whose fault an overrun is. A deliverable's costs its own components; an archive's refuses the bundle.
import { TieoutError } from "../errors.ts";
import { Overrun } from "./threads.ts";
import type { Piece } from "./unpack.ts";

/** Runs a job on a deliverable, and after an overrun runs it again with the deliverable as unreadable. */
export async function orUnreadable<T>(piece: Piece, job: (piece: Piece) => Promise<T>): Promise<T> {
  try {
    return await job(piece);
  } catch (error) {
    const [path] = piece.files.keys();
    if (!(error instanceof Overrun) || path === undefined) throw error;
    return job({ ...piece, files: new Map(), fault: { path, cause: error.message } });
  }
}

export function refuseOverrun(error: unknown): never {
  throw error instanceof Overrun
    ? new TieoutError("too_large", `The bundle is too large: ${error.message}.`)
    : error;
}
