import { expect, test } from "vitest";
import { componentLabels } from "../../src/grading/components.ts";

test("components of several families keep their labels, and an unknown one its name", () => {
  expect([...componentLabels(["other", "bridge", "ccm", "recon"]).values()]).toEqual([
    "Reconciliation",
    "Tool",
    "Variance bridge",
    "other",
  ]);
});
