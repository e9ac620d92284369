import { Readable } from "node:stream";
import { sha256 } from "../digest.ts";
import { one, type Sql } from "./database.ts";

/** The embedded database's socket takes time that grows with the square of a message's size. */
const CHUNK_BYTES = 512 * 1024;

export interface Blob {
  sha256: string;
  bytes: Uint8Array;
}

export function blobOf(bytes: Uint8Array): Blob {
  return { sha256: sha256(bytes), bytes };
}

/** In a transaction, so that a blob is there whole or not at all. */
export async function putBlob(tx: Sql, { sha256, bytes }: Blob): Promise<string> {
  const added = await tx`insert into blobs values (${sha256}, ${bytes.length}) on conflict do nothing`;
  for (let position = 0; added.count > 0 && position * CHUNK_BYTES < bytes.length; position++) {
    const chunk = bytes.subarray(position * CHUNK_BYTES, (position + 1) * CHUNK_BYTES);
    await tx`insert into blob_chunks values (${sha256}, ${position}, ${chunk})`;
  }
  return sha256;
}

export async function getBlob(sql: Sql, digest: string): Promise<Buffer> {
  const rows = await sql<{ bytes: Buffer }[]>`
    select bytes from blob_chunks where sha256 = ${digest} order by position`;
  const bytes = Buffer.concat(rows.map((row) => row.bytes));
  // Damaged storage must be our error, never a submitter's low score.
  if (sha256(bytes) !== digest) throw new Error(`The stored file ${digest} is missing or damaged`);
  return bytes;
}

/** For downloads: holds one chunk in memory, and no connection between chunks. */
export async function streamBlob(sql: Sql, digest: string): Promise<{ size: number; stream: Readable }> {
  const { size } = await one(sql<{ size: number }[]>`select size from blobs where sha256 = ${digest}`);
  async function* chunks() {
    for (let position = 0, sent = 0; sent < size; position++) {
      const { bytes } = await one(sql<{ bytes: Buffer }[]>`
        select bytes from blob_chunks where sha256 = ${digest} and position = ${position}`);
      sent += bytes.length;
      yield bytes;
    }
  }
  return { size, stream: Readable.from(chunks(), { objectMode: false }) };
}
