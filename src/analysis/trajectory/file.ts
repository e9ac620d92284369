import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { TieoutError } from "../../errors.ts";
import { MAX_TRAJECTORY_BYTES, parseTrajectory, type Trajectory } from "./atif.ts";

/** Reads no more than one byte past the limit, whatever the file's size. */
export async function readTrajectoryFile(path: string): Promise<{ bytes: Buffer; trajectory: Trajectory }> {
  if ((await stat(path)).isDirectory()) {
    throw new TieoutError(
      "invalid_trajectory",
      `${path} is a folder. A Harbor trial's trajectory is agent/trajectory.json.`,
    );
  }
  const bytes = await buffer(createReadStream(path, { end: MAX_TRAJECTORY_BYTES, highWaterMark: 2 ** 20 }));
  return { bytes, trajectory: parseTrajectory(bytes) };
}
