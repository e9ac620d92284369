/** What the sandbox needs of the machine, and what to tell a user whose machine lacks it. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { TieoutError } from "../errors.ts";

/** Debian's package for each program. */
const PACKAGES = {
  bwrap: "bubblewrap",
  flock: "util-linux",
  prlimit: "util-linux",
  pdftotext: "poppler-utils",
};

export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export function missingPackages(): string[] {
  if (process.platform !== "linux") {
    throw new TieoutError(
      "unavailable",
      "The sandbox needs Linux. Run Tieout in a virtual machine or a container.",
    );
  }
  const missing = Object.entries(PACKAGES).filter(([program]) => !findProgram(program));
  return [...new Set(missing.map(([, name]) => name))];
}

/** Gives the programs that it found. */
export function requirePackages(): string[] {
  const missing = missingPackages();
  if (missing.length === 0) return Object.keys(PACKAGES);
  const command = `sudo apt-get install -y ${missing.join(" ")}`;
  throw new TieoutError("unavailable", `The sandbox needs ${missing.join(" and ")}. Run \`${command}\`.`);
}

/** bwrap's and util-linux's own words, and what they mean. The first match counts. */
const REMEDIES: [RegExp, string][] = [
  [/Unknown option/, "Install bubblewrap 0.8 or later."],
  [
    /unshare failed|mount: |setpriv: |EACCES/,
    "Root lacks capabilities here, as it does in a container. Run Tieout as an ordinary user.",
  ],
  [
    /setting up uid map|RTM_NEWADDR/,
    "AppArmor restricts user namespaces, as on Ubuntu 24.04. Give bwrap a profile that allows them: see docs/sandbox.md.",
  ],
  [
    /namespace|mount proc|pivot_root|make \/ slave/i,
    "User namespaces are blocked, by a container or by the sysctl user.max_user_namespaces or " +
      "kernel.unprivileged_userns_clone. docs/sandbox.md says what to allow.",
  ],
];

export function remedyFor(complaint: string): string {
  return (
    REMEDIES.find(([pattern]) => pattern.test(complaint))?.[1] ??
    "docs/sandbox.md says what the sandbox needs."
  );
}
