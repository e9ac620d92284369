import { expect, onTestFinished, test } from "vitest";
import { createTrajectoryReader } from "../../../src/analysis/trajectory/reader.ts";
import { atif, bytesOf, shell } from "./fixtures.ts";

const small = bytesOf(atif([[shell("ls")]]));

test("a trajectory that overruns the memory is refused, and the next is read", async () => {
  const reader = createTrajectoryReader({ seconds: 60, heapMb: 48 });
  onTestFinished(reader.close);
  await expect(
    reader.usage(bytesOf(atif([], { steps: Array(50_000).fill({ tool_calls: Array(20).fill({}) }) }))),
  ).rejects.toMatchObject({
    code: "invalid_trajectory",
    message: expect.stringContaining("more than 48 MB"),
  });
  await expect(reader.usage(Buffer.from("{"))).rejects.toMatchObject({ code: "invalid_trajectory" });
  expect((await reader.analyse(small, { window: 4096 })).replay.window).toBe(4096);
});

test("one that overruns the time is refused", async () => {
  const reader = createTrajectoryReader({ seconds: 0, heapMb: 256 });
  onTestFinished(reader.close);
  await expect(reader.usage(small)).rejects.toThrow("more than 0 s");
});
