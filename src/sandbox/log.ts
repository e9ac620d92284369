import { setTimeout as sleep } from "node:timers/promises";

/** Past its limit, a log is drained at about 100 MB/s, so that a flood does not keep our thread busy. */
const BYTES_PER_PAUSE = 1_000_000;
const PAUSE_MS = 10;

/** Reads to the end. Of a long log it keeps the start and the end, where the cause of a failure usually stands. */
export async function readLog(chunks: AsyncIterable<Buffer>, maxBytes: number) {
  const head = Buffer.allocUnsafe(Math.floor(maxBytes / 2));
  const tailBytes = maxBytes - head.length;
  let tail: Buffer[] = [];
  let held = 0;
  let seen = 0;
  for await (const chunk of chunks) {
    const rest = chunk.subarray(seen < head.length ? chunk.copy(head, seen) : 0);
    seen += chunk.length;
    held += rest.length;
    tail.push(rest);
    if (held > 2 * tailBytes + BYTES_PER_PAUSE) {
      tail = [Buffer.concat(tail).subarray(-tailBytes)];
      held = tailBytes;
      await sleep(PAUSE_MS);
    }
  }
  const truncated = seen > maxBytes;
  const gap = Buffer.from(truncated ? `\n[${seen - maxBytes} bytes left out]\n` : "");
  const kept = [head.subarray(0, seen), gap, Buffer.concat(tail).subarray(-tailBytes)];
  return { text: Buffer.concat(kept).toString(), truncated };
}
