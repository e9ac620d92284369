// Which column of a results file holds what.
import { TieoutError } from "../../errors.ts";
import { USAGE_FIELDS } from "../attempts.ts";

/** Each field, with the other headers that mean it. */
const ALIASES = {
  suite: ["benchmark", "dataset"],
  task: ["task_id", "task_name", "instance_id"],
  cluster: ["repository", "repo"],
  attempt: ["run", "trial", "repeat", "epoch"],
  harness: ["solver", "agent"],
  harness_version: [],
  model: ["model_name"],
  config: [],
  context_tokens: [],
  score: ["reward"],
  f2p_passed: [],
  f2p_total: [],
  f2p_fraction: ["f2pf"],
  resolved: [],
  stopped_reading: [],
  demand_tokens: [],
  window_tokens: [],
};

export type Field = keyof typeof ALIASES | (typeof USAGE_FIELDS)[number];

const FIELDS = new Map<string, Field>([
  ...Object.entries(ALIASES).flatMap(([field, aliases]) =>
    [field, ...aliases].map((header): [string, Field] => [header, field as Field]),
  ),
  ...USAGE_FIELDS.flatMap((field) =>
    [field, `usage_${field}`].map((header): [string, Field] => [header, field]),
  ),
]);

const ARMS = ["control", "treatment"] as const;
type Arm = (typeof ARMS)[number];

export interface Column {
  index: number;
  header: string;
}

/** The columns that describe one result of a row. A paired row has two results, which share the plain columns. */
export interface Layout {
  arm: Arm | null;
  fields: Map<Field, Column>;
  settings: Map<string, Column>;
  components: Map<string, Column>;
}

export interface Columns {
  layouts: Layout[];
  ignored: Column[];
}

const OUTCOMES: Field[] = ["score", "f2p_passed", "f2p_total", "f2p_fraction", "resolved"];
const SHARED: Field[] = ["suite", "task", "cluster"];

function normalise(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "");
}

function meaningOf(header: string) {
  const [, arm = null, name = ""] = /^(?:(control|treatment)_)?(.*)$/.exec(normalise(header)) ?? [];
  const field = FIELDS.get(name);
  if (field) return arm && SHARED.includes(field) ? null : ({ arm, kind: "fields", name: field } as const);
  const [, prefix, rest] = /^(config|components?)_(.{1,100})$/.exec(name) ?? [];
  if (!rest) return null;
  return { arm, kind: prefix === "config" ? "settings" : "components", name: rest } as const;
}

/** Tells the header row from a title above it. */
export function isHeaderRow(headers: readonly string[]): boolean {
  const fields = headers
    .map(meaningOf)
    .flatMap((meaning) => (meaning?.kind === "fields" ? meaning.name : []));
  return fields.includes("task") && fields.some((field) => OUTCOMES.includes(field));
}

export const NEEDED_COLUMNS =
  "a task column, and score, resolved or f2p_passed and f2p_total (in a paired file, after control_ and treatment_)";

export function readColumns(headers: readonly string[]): Columns {
  const emptyLayout = (arm: Arm | null): Layout => ({
    arm,
    fields: new Map(),
    settings: new Map(),
    components: new Map(),
  });
  const plain = emptyLayout(null);
  const arms = ARMS.map(emptyLayout);
  const ignored: Column[] = [];
  for (const [index, header] of headers.entries()) {
    const meaning = meaningOf(header);
    if (!meaning) {
      if (header) ignored.push({ index, header });
      continue;
    }
    const columns: Map<string, Column> = (arms.find(({ arm }) => arm === meaning.arm) ?? plain)[meaning.kind];
    const twin = columns.get(meaning.name);
    if (twin)
      refuse(`The columns "${twin.header}" and "${header}" both mean ${meaning.name}. Rename or remove one.`);
    columns.set(meaning.name, { index, header });
  }
  const paired = arms.some((arm) => arm.fields.size + arm.settings.size + arm.components.size > 0);
  const layouts = paired ? arms.map((arm) => withShared(arm, plain)) : [plain];
  for (const { fields, arm } of layouts) {
    if (fields.has("f2p_passed") !== fields.has("f2p_total")) {
      const prefix = arm ? `${arm}_` : "";
      refuse(`The columns ${prefix}f2p_passed and ${prefix}f2p_total go together, and one is missing.`);
    }
  }
  return { layouts, ignored };
}

function withShared(own: Layout, plain: Layout): Layout {
  if (!OUTCOMES.some((field) => own.fields.has(field))) {
    refuse(`A paired file needs ${own.arm}_score, ${own.arm}_resolved or ${own.arm}_f2p_passed.`);
  }
  // Only the number of tests can be the same for both arms.
  const stray = OUTCOMES.map((field) => field !== "f2p_total" && plain.fields.get(field)).find(Boolean);
  if (stray)
    refuse(`The column "${stray.header}" belongs to neither arm. Put control_ or treatment_ before it.`);
  return {
    arm: own.arm,
    fields: new Map([...plain.fields, ...own.fields]),
    settings: new Map([...plain.settings, ...own.settings]),
    components: own.components,
  };
}

export function refuse(message: string): never {
  throw new TieoutError("invalid_results", message);
}
