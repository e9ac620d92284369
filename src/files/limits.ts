const MB = 2 ** 20;

export interface ArchiveLimits {
  unpackedBytes: number;
  entries: number;
}

/** Of a bundle and its files. A real reconciliation with a detail sheet is 2 MB zipped. */
export const LIMITS = {
  uploadBytes: 64 * MB,
  unpackedBytes: 512 * MB,
  entries: 20_000,
  /** Of a CSV, and of each part of a workbook. */
  textBytes: 256 * MB,
  rows: 1_048_576,
  /** Of a CSV, and of all the sheets that are read in one workbook. */
  cells: 10_000_000,
  pdfPages: 200,
  /** Of CPU, for one deliverable. */
  parseSeconds: 60,
  parseMemoryMb: 1024,
};

export const TASK_LIMITS: ArchiveLimits = { unpackedBytes: 2048 * MB, entries: 100_000 };

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MB)} MB`;
}
