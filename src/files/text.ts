import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { UnreadableFile } from "../../graders/common/documents.ts";
import { LIMITS, megabytes } from "./limits.ts";

/** UTF-8, or what a byte order mark says. Invalid bytes are dropped. */
export function textOf(bytes: Uint8Array): string {
  if (bytes.length > LIMITS.textBytes)
    throw new UnreadableFile(`it holds more than ${megabytes(LIMITS.textBytes)} of text`);
  return legacyHookDecode(bytes, "utf-8").replaceAll("\ufffd", "");
}
