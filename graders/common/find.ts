// Which file is which deliverable, going by names alone.
import type { Family, FileRule } from "./family.ts";
import type { Notes } from "./notes.ts";
import { clip } from "./text.ts";

export const TOOL_SCRIPT = "run.sh";
/** Where agents are told to write, as `/app/out`. */
const USUAL_FOLDERS = ["out", "app"];
const DEEPEST_FOLDER = 12;

export interface Layout {
  /** For each deliverable's component, the path that each of its rules found. */
  files: Record<string, string[]>;
  /** The tool's folder, with a closing slash. */
  tool: string | null;
  /** How many deliverables were known by their names. */
  named: number;
}

const isIgnored = (name: string) => name.startsWith(".") || name.startsWith("~$") || name === "__MACOSX";
const comparable = (name: string) => name.toLowerCase().replace(/[ -]/g, "_");

interface Match {
  name: string;
  by: "template" | "word" | "ending";
  /** Others that fit as well. */
  rivals: string[];
}

function match(names: readonly string[], rule: FileRule): Match | null {
  const fitting = names.filter((name) => rule.endings.some((end) => comparable(name).endsWith(`.${end}`)));
  const template = comparable(rule.template ?? "");
  const own =
    fitting.find((name) => name === rule.template) ?? fitting.find((n) => comparable(n) === template);
  for (const word of rule.words) {
    const [first, ...rest] = fitting.filter((name) => comparable(name).includes(word));
    if (first === undefined) continue;
    const name = own ?? first;
    return {
      name,
      by: own ? "template" : "word",
      rivals: [first, ...rest].filter((other) => other !== name),
    };
  }
  const [name, ...rivals] = fitting;
  return rule.orAny && name !== undefined ? { name, by: "ending", rivals } : null;
}

/** A folder that is spelled as listed wins over one in other letter case. */
function toolAmong(paths: readonly string[], listed: readonly string[]): string | undefined {
  const runnable = paths.flatMap((path) =>
    path.endsWith(`/${TOOL_SCRIPT}`) ? path.slice(0, -TOOL_SCRIPT.length - 1) : [],
  );
  return (
    listed.find((name) => runnable.includes(name)) ??
    listed.flatMap((name) => runnable.filter((folder) => comparable(folder) === name))[0]
  );
}

function survey(paths: readonly string[], root: string, family: Family) {
  const inside = paths.filter((path) => path.startsWith(root)).map((path) => path.slice(root.length));
  const visible = inside.filter((path) => !isIgnored(path.split("/", 1)[0] ?? ""));
  const names = visible.filter((path) => !path.includes("/"));
  const folders = new Set(visible.flatMap((path) => (path.includes("/") ? path.split("/", 1) : [])));
  const matches = family.deliverables.map((deliverable) => ({
    deliverable,
    found: deliverable.files.flatMap((rule) => match(names, rule) ?? []),
  }));
  const tool = toolAmong(inside, family.tool?.folders ?? []);
  const named =
    matches.filter(({ found }) => found.some(({ by }) => by !== "ending")).length + (tool ? 1 : 0);
  const [usual] = USUAL_FOLDERS.flatMap((name) =>
    [...folders].filter((folder) => comparable(folder) === name),
  );
  const next = folders.size === 1 ? [...folders][0] : usual;
  return { root, matches, tool, named, next };
}

/** Looks through folders that only enclose the deliverables, and past stray files to an `out` folder that holds more. */
function surveyRoot(paths: readonly string[], family: Family) {
  let level = survey(paths, "", family);
  const levels = [level];
  while (level.next !== undefined && levels.length <= DEEPEST_FOLDER) {
    if (level.named > 0 && !USUAL_FOLDERS.includes(comparable(level.next))) break;
    level = survey(paths, `${level.root}${level.next}/`, family);
    levels.push(level);
  }
  const fullest = levels.reduce((best, other) => (other.named > best.named ? other : best));
  if (fullest.named > 0) return fullest;
  return levels.find(({ matches }) => matches.some(({ found }) => found.length > 0)) ?? level;
}

/** `paths` is in code point order, which breaks ties. */
export function findDeliverables(paths: readonly string[], family: Family, notes: Notes): Layout {
  const { root, matches, tool, named } = surveyRoot(paths, family);
  const files: Layout["files"] = {};
  for (const { deliverable, found } of matches) {
    const { component, noun } = deliverable;
    files[component] = found.map(({ name }) => root + name);
    const [first] = found;
    if (!first) {
      const [{ template, endings }] = deliverable.files;
      notes.say(
        `There is no ${noun}: expected ${template ?? `a .${endings[0]} file`} at the top of the bundle.`,
      );
    } else if (first.by !== "template" || first.rivals.length > 0) {
      const rivals = first.rivals.slice(0, 3).map((name) => clip(name));
      const passedOver = rivals.length > 0 ? `, and not ${rivals.join(" or ")}` : "";
      notes.add({ file: root + first.name }, `taken as the ${noun}${passedOver}`);
    }
  }
  if (family.tool && !tool) notes.say(`There is no tool: expected ${family.tool.folders[0]}/${TOOL_SCRIPT}.`);
  return { files, tool: tool ? `${root}${tool}/` : null, named };
}
