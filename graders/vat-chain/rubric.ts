import type { RubricSettings, Tolerances } from "../common/family.ts";
import { DEFAULT_LIMITS } from "../common/settings.ts";

export const COMPONENT_LABELS = {
  register: "Chain register",
  recon: "Reconciliation",
  correction: "Correction file",
  ccm: "Tool",
  memo: "Memo",
  traps: "Traps",
  format: "Format",
};

export const DEFAULT_SETTINGS = {
  weights: {
    findings: {
      register: 0.2,
      recon: 0.22,
      correction: 0.12,
      ccm: 0.2,
      memo: 0.08,
      traps: 0.06,
      format: 0.12,
    },
    control: { register: 0.24, recon: 0.26, correction: 0.1, ccm: 0.2, memo: 0.08, format: 0.12 },
  },
  tolerances: {
    /** Two amounts agree when they differ by no more. */
    amount_eur: "0.02",
    /** The memo need not state a year with less exposure. */
    memo_year_eur: "1000",
  },
  limits: DEFAULT_LIMITS,
} satisfies RubricSettings;

export type VatTolerances = Tolerances<keyof typeof DEFAULT_SETTINGS.tolerances>;
