import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { TieoutError } from "../errors.ts";
import { findProgram, missingPackages, requirePackages } from "./host.ts";
import { COMPLETE_MARKER, findRuntime, managedPrefix, moduleOf, PINNED } from "./runtime.ts";

/** Installs what is missing, with progress on stderr. Resolves to whether the runtime was. */
export async function ensureSetUp(): Promise<boolean> {
  await installPackages();
  const prefix = managedPrefix();
  const isComplete = () => existsSync(join(prefix, COMPLETE_MARKER));
  const needed = !process.env.TIEOUT_RUNTIME && !isComplete();
  if (needed) {
    await withLock(`${prefix}.lock`, async (run) => {
      if (!isComplete()) await installRuntime(prefix, run);
    });
  }
  findRuntime();
  return needed;
}

async function installPackages(): Promise<void> {
  const missing = missingPackages();
  if (missing.length > 0 && findProgram("apt-get")) {
    const asRoot = process.getuid?.() === 0 ? [] : ["sudo", "--non-interactive"];
    const apt = [
      ...asRoot,
      "env",
      "DEBIAN_FRONTEND=noninteractive",
      "apt-get",
      "-o",
      "DPkg::Lock::Timeout=120",
    ];
    console.error(`Installing ${missing.join(" and ")}...`);
    await attempt([...apt, "update"]);
    await attempt([...apt, "install", "-y", "--no-install-recommends", ...missing]);
  }
  requirePackages();
}

type Run = (command: string[]) => Promise<void>;

/** Commands inherit the lock, so an installer that outlives us still keeps the next set-up out. */
async function withLock(path: string, work: (run: Run) => Promise<void>): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  const lock = openSync(path, "w");
  const options: SpawnOptions = { stdio: ["ignore", "pipe", "pipe", lock] };
  const run: Run = async (command) => {
    const { ok, printed } = await attempt(command, options);
    if (ok) return;
    const cause = printed.split("\n").slice(-15).join("\n");
    throw new TieoutError(
      "unavailable",
      `The tool runtime could not be installed. ${command[0]} said:\n${cause}`,
    );
  };
  try {
    if (!(await attempt(["flock", "--nonblock", "3"], options)).ok) {
      console.error("Waiting for another set-up to finish...");
      await run(["flock", "3"]);
    }
    await work(run);
  } finally {
    closeSync(lock);
  }
}

async function installRuntime(prefix: string, run: Run): Promise<void> {
  const python = [join(prefix, "bin/python3"), "-I"];
  const steps = await installerSteps(prefix, python);
  console.error(
    `Installing Python ${PINNED.python} and its libraries in ${prefix} (once; about a minute)...`,
  );
  rmSync(prefix, { recursive: true, force: true });
  for (const step of steps) await run(step);
  // Tools see the runtime read-only, so Python would compile each module again in every run.
  const modules = join(prefix, `lib/python${PINNED.python}`);
  await run([
    ...python,
    "-m",
    "compileall",
    "-q",
    "-j0",
    "-x",
    `python${PINNED.python}/(.*/)?tests?/`,
    modules,
  ]);
  await run([...python, "-c", `import ${PINNED.libraries.map(moduleOf).join(", ")}`]);
  // A root caller's tools run as another user, whatever the umask was.
  await run(["chmod", "-R", "a+rX", prefix]);
  await run(["sync", "--file-system", prefix]);
  writeFileSync(join(prefix, COMPLETE_MARKER), "");
}

async function installerSteps(prefix: string, python: string[]): Promise<string[][]> {
  const conda = findProgram("micromamba") ?? findProgram("conda");
  if (conda) {
    const packages = PINNED.libraries.map(
      (library) => `${library.conda ?? library.name}==${library.version}`,
    );
    const channel = ["--override-channels", "--channel", "conda-forge"];
    return [
      [conda, "create", "--yes", "--prefix", prefix, ...channel, `python=${PINNED.python}`, ...packages],
    ];
  }
  for (const candidate of [`python${PINNED.python}`, "python3"]) {
    if (!(await attempt([candidate, "--version"])).printed.startsWith(`Python ${PINNED.python}.`)) continue;
    const packages = PINNED.libraries.map(({ name, version }) => `${name}==${version}`);
    return [
      [candidate, "-m", "venv", prefix],
      [...python, "-m", "pip", "install", "--only-binary=:all:", ...packages],
    ];
  }
  throw new TieoutError(
    "unavailable",
    `The tool runtime needs micromamba, conda or Python ${PINNED.python} on PATH. Install one and run \`tieout setup\`.`,
  );
}

async function attempt([program = "", ...args]: string[], options: SpawnOptions = {}) {
  const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], ...options });
  const chunks: Buffer[] = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => chunks.push(chunk));
  const [code] = await once(child, "close").catch((error: Error) => {
    chunks.push(Buffer.from(error.message));
    return [];
  });
  return { ok: code === 0, printed: Buffer.concat(chunks).toString().trim() };
}
