import type { RubricSettings, Tolerances } from "../common/family.ts";
import { DEFAULT_LIMITS } from "../common/settings.ts";

export const COMPONENT_LABELS = {
  findings: "Findings register",
  bridge: "Variance bridge",
  entries: "Correcting entries",
  claims: "Claims register",
  ccm: "Tool",
  memo: "Memo",
  traps: "Traps",
  format: "Format",
};

export const DEFAULT_SETTINGS = {
  weights: {
    findings: {
      findings: 0.22,
      bridge: 0.13,
      entries: 0.13,
      claims: 0.05,
      ccm: 0.22,
      memo: 0.08,
      traps: 0.05,
      format: 0.12,
    },
    control: {
      findings: 0.27,
      bridge: 0.22,
      entries: 0.08,
      claims: 0.04,
      ccm: 0.17,
      memo: 0.1,
      format: 0.12,
    },
  },
  tolerances: {
    /** Of the key's total exposure. */
    exposure_share: "0.02",
    bridge_eur: "1",
    /** An account or a claim agrees within the larger of these two. A smaller net amount counts as none. */
    net_eur: "1",
    net_share: "0.0005",
  },
  limits: DEFAULT_LIMITS,
} satisfies RubricSettings;

export type ForensicTolerances = Tolerances<keyof typeof DEFAULT_SETTINGS.tolerances>;
