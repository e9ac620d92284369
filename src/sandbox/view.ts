/** What a tool sees of the host: a list of folders and files, each shown read-only. All else is absent. */
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { packagePath } from "../paths.ts";
import { WORK_DIR } from "./types.ts";

export interface Bind {
  source: string;
  target: string;
}

export interface View {
  binds: Bind[];
  links: Bind[];
  /** Host folders to cover, should they lie inside a bind. */
  secrets: string[];
}

const PYTHON_DIR = "/opt/python";
const NODE_DIR = "/opt/node";

// People keep their own things in /usr/local, /usr/src and /usr/share, so /usr is never shown whole.
const SYSTEM_PATHS = [
  ...["bin", "lib", "lib64"].flatMap((name) => [`/${name}`, `/usr/${name}`]),
  ...["awk", "fonts", "nodejs", "perl", "perl5", "poppler", "zoneinfo"].map((name) => `/usr/share/${name}`),
  "/usr/libexec",
  "/etc/alternatives",
  "/etc/ld.so.cache",
];

export const ENVIRONMENT = {
  PATH: `${PYTHON_DIR}/bin:${NODE_DIR}/bin:/usr/bin:/bin`,
  HOME: WORK_DIR,
  TMPDIR: WORK_DIR,
  USER: "tool",
  LANG: "C.UTF-8",
  TZ: "UTC",
  PYTHONHASHSEED: "0",
  PYTHONTZPATH: `${PYTHON_DIR}/share/zoneinfo:/usr/share/zoneinfo`,
  // A sum of floats depends on how many threads share it.
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
};

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(folder + sep);
}

export function viewOf(runtimePrefix: string, hide: readonly string[]): View {
  const system = SYSTEM_PATHS.filter((path) => existsSync(path));
  const linked = system.filter((path) => lstatSync(path).isSymbolicLink());
  const binds = [
    ...system.filter((path) => !linked.includes(path)).map((path) => ({ source: path, target: path })),
    ...pythonBinds(runtimePrefix),
    ...nodeBinds(),
  ];
  const globalPackages = binds.map(({ source }) => join(source, "node_modules"));
  return {
    binds,
    links: linked.map((path) => ({ source: readlinkSync(path), target: path })),
    secrets: [packagePath(), ...globalPackages, ...hide],
  };
}

function pythonBinds(prefix: string): Bind[] {
  const binds = [{ source: prefix, target: PYTHON_DIR }];
  const interpreter = realpathSync(join(prefix, "bin/python3"));
  if (isWithin(prefix, interpreter) || isWithin("/usr/bin", interpreter)) return binds;
  // A venv links to the Python that made it, and uses that one's standard library.
  const borrowed = [interpreter, join(interpreter, "../../lib")];
  return [...binds, ...borrowed.map((path) => ({ source: path, target: path }))];
}

function nodeBinds(): Bind[] {
  const binds = [{ source: process.execPath, target: `${NODE_DIR}/bin/node` }];
  // Builds such as conda's load libnode from beside the program.
  const lib = join(process.execPath, "../../lib");
  const shared = readFileSync("/proc/self/maps", "utf8").includes(` ${lib}/libnode.`);
  return shared ? [...binds, { source: lib, target: `${NODE_DIR}/lib` }] : binds;
}

/** The folders inside the sandbox where a bind would show a secret, or what lies around one of the mounts. */
export function foldersToCover(view: View, mounts: readonly Bind[]): string[] {
  const secrets = view.secrets.filter((path) => existsSync(path)).map((path) => realpathSync(path));
  const folders = view.binds.flatMap(({ source, target }) => {
    const below = (path: string) => isWithin(source, dirname(path));
    return [
      ...secrets.filter(below).map((path) => join(target, relative(source, path))),
      // A key lies near its extract, at a distance that is not known here.
      ...mounts
        .filter((mount) => below(mount.source))
        .map((mount) => join(target, ...relative(source, mount.source).split(sep, 1))),
    ];
  });
  const unique = [...new Set(folders)];
  return unique.filter((folder) => !unique.some((outer) => isWithin(outer, dirname(folder))));
}
