import type { TableFile } from "../common/documents.ts";
import type { FormatCheck } from "../common/family.ts";
import {
  firstLineFault,
  headerFilled,
  headersInOrder,
  keepsSheet,
  moneyFormatted,
  type Template,
  templateFault,
  validated,
} from "../common/template.ts";

type Checks = readonly FormatCheck<{ file: TableFile }>[];

const NUMBER_FORMAT_ROWS = 4000;

export const REGISTER_TEMPLATE: Template = {
  sheet: "Chains",
  headers: [
    "CHAIN_ID",
    "LEG",
    "SELLER",
    "BUYER",
    "BILLING_DOC",
    "DOC_TYPE",
    "BILLING_DATE",
    "DELIVERY",
    "SHIP_FROM",
    "SHIP_TO",
    "INCOTERM",
    "TRANSPORT_BY",
    "MOVING",
    "CORRECT_TREATMENT",
    "JURISDICTION",
    "NET_EUR",
    "VAT_EUR",
    "FILED_TREATMENT",
    "COMMENT",
  ],
};

const RETURN_LINE = ["FILER", "JURISDICTION", "PERIOD", "LINE"] as const;
const RECON_AMOUNTS = ["FILED_EUR", "RECOMPUTED_EUR", "DIFFERENCE_EUR"];
export const RECON_TEMPLATE: Template = {
  sheet: "Reconciliation",
  headers: [...RETURN_LINE, ...RECON_AMOUNTS, "COMMENT"],
};
export const CORRECTION_HEADERS = [...RETURN_LINE, "FILED_EUR", "AMENDED_EUR", "DIFFERENCE_EUR", "REASON"];

export const registerChecks: Checks = [
  {
    name: "fmt_register_template",
    fault: ({ file }) =>
      templateFault(file, REGISTER_TEMPLATE, [headersInOrder, keepsSheet("Codes"), validated]),
  },
  { name: "fmt_register_style", fault: ({ file }) => templateFault(file, REGISTER_TEMPLATE, [headerFilled]) },
  {
    name: "fmt_register_numfmt",
    fault: ({ file }) =>
      templateFault(file, REGISTER_TEMPLATE, [
        moneyFormatted(["NET_EUR", "VAT_EUR"], { depth: NUMBER_FORMAT_ROWS }),
      ]),
  },
];

export const reconChecks: Checks = [
  {
    name: "fmt_recon_template",
    fault: ({ file }) =>
      templateFault(file, RECON_TEMPLATE, [headersInOrder, keepsSheet("Lines"), headerFilled]),
  },
  {
    name: "fmt_recon_numfmt",
    fault: ({ file }) =>
      templateFault(file, RECON_TEMPLATE, [moneyFormatted(RECON_AMOUNTS, { depth: NUMBER_FORMAT_ROWS })]),
  },
];

export const correctionChecks: Checks = [
  { name: "fmt_correction_header", fault: ({ file }) => firstLineFault(file, CORRECTION_HEADERS) },
];
