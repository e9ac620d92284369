import { z } from "zod";
import { amountOfNumber } from "../common/money.ts";
import { idOf } from "../common/values.ts";

export const PLANTS = ["ghost", "dup", "creep", "divert"] as const;
export const REASON_CODES = {
  ghost: "GHOST_VENDOR",
  dup: "DUPLICATE_PAYMENT",
  creep: "PRICE_DEVIATION",
  divert: "BANK_DIVERSION",
} as const;

export const EFFECTS = [
  "VOLUME",
  "MIX",
  "PRICE",
  "FX",
  "NON_MATERIAL",
  ...Object.values(REASON_CODES),
] as const;
export const BRIDGE_COMPONENTS = ["BUDGET", ...EFFECTS, "ACTUAL"] as const;
export type BridgeComponent = (typeof BRIDGE_COMPONENTS)[number];

/** SAP pads its numbers to ten digits. */
export const padded = (id: string) => (id === "" ? "" : id.padStart(10, "0"));

export const documentId = (company: string, number: string, year: string | number) =>
  `${company}/${padded(idOf(number))}/${year}`;

export const vendorAccount = (company: string, vendor: string) => `${company} vendor ${padded(vendor)}`;

export function ledgerAccount(company: string, account: string, assignment: string): string {
  return `${company} account ${padded(account) || "(none)"}${assignment && `, assignment ${padded(assignment)}`}`;
}

const company = z.string().regex(/^[A-Z0-9]+$/);
const digits = z.string().regex(/^\d+$/);
const amount = z.number().transform(amountOfNumber);
const documentSchema = z.object({ bukrs: company, belnr: digits, gjahr: z.int() });
const findingSchema = documentSchema.extend({
  plant: z.enum(PLANTS),
  mm_belnr: z.string().nullish(),
  // For evidence only.
  amount_eur: amount.nullish(),
});
const personSchema = z.object({ vorna: z.string(), nachn: z.string(), usrid: z.string(), pernr: z.string() });

export type Finding = z.infer<typeof findingSchema>;
export type Person = z.infer<typeof personSchema>;

const idOfDocument = ({ bukrs, belnr, gjahr }: z.infer<typeof documentSchema>) =>
  documentId(bukrs, belnr, gjahr);
const documentSet = z.array(documentSchema).transform((documents) => new Set(documents.map(idOfDocument)));

const entrySchema = z
  .object({ bukrs: company, koart: z.enum(["K", "S"]), account: digits, zuonr: z.string(), amount })
  .transform(({ bukrs, koart, account, zuonr, amount }) => {
    const id =
      koart === "K" ? vendorAccount(bukrs, idOf(account)) : ledgerAccount(bukrs, idOf(account), idOf(zuonr));
    return [id, amount] as const;
  });
const claimSchema = z
  .object({ lifnr: digits, amount })
  .transform((claim) => [padded(idOf(claim.lifnr)), claim.amount] as const);

function mapOf<Value>(pair: z.ZodType<readonly [string, Value]>) {
  return z
    .array(pair)
    .refine((pairs) => new Map(pairs).size === pairs.length, "An account or vendor is listed twice")
    .transform((pairs) => new Map(pairs));
}

const keySchema = z
  .object({
    plants: z.array(z.enum(PLANTS)).transform((plants) => [...new Set(plants)]),
    findings: z.array(findingSchema),
    neutral: documentSet,
    trap_keys: documentSet.prefault([]),
    exposure_eur: amount,
    bridge: z.record(z.enum(BRIDGE_COMPONENTS), amount),
    entries: mapOf(entrySchema),
    claims: mapOf(claimSchema),
    clerk: personSchema.nullish(),
    div_clerk: personSchema.nullish(),
    creep_buyer: personSchema.nullish(),
  })
  .transform((json) => ({
    ...json,
    findings: new Map(json.findings.map((finding) => [idOfDocument(finding), finding])),
    /** From an invoice's logistics number to its accounting document. */
    aliases: new Map(
      json.findings.flatMap((finding) =>
        finding.mm_belnr
          ? [[idOfDocument({ ...finding, belnr: finding.mm_belnr }), idOfDocument(finding)] as const]
          : [],
      ),
    ),
  }));

export type ForensicKey = z.infer<typeof keySchema>;

export const parseKey = (json: unknown): ForensicKey => keySchema.parse(json);
export const isControl = (key: ForensicKey) => key.plants.length === 0;
