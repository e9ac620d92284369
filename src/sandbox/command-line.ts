import { statSync } from "node:fs";
import { CALLER_IS_ROOT, STAGED_WORK_DIR, stageForRoot } from "./root-caller.ts";
import { type RunRequest, WORK_DIR } from "./types.ts";
import { type Bind, ENVIRONMENT, type View } from "./view.ts";

export const MB = 1024 * 1024;

/** The descriptors that bwrap starts with. The supervisor opens `log` itself. */
export const FD = { control: 3, info: 4, seccomp: 5, passwd: 6, log: 7 } as const;

/** Writable besides WORK_DIR. Python's multiprocessing keeps its locks in /dev/shm. */
export const TEMP_DIRS = ["/tmp", "/dev/shm"];

const TOOL_ID = "1000";
export const PASSWD = `${ENVIRONMENT.USER}:x:${TOOL_ID}:${TOOL_ID}::${WORK_DIR}:/bin/bash\n`;

/**
 * Process 1 of the sandbox, which the kernel shields from the tool's signals. It stays after the tool has ended,
 * so that we can take a last measurement. It closes the descriptors that Tieout itself inherited, which bwrap
 * passes on. The log is a real pipe because Node's are sockets, on which a script's `> /dev/stderr` fails.
 */
const SUPERVISOR = `
trap '' INT
umask 022
cd /proc/1/fd
for fd in *; do ((fd <= ${FD.control})) || exec {fd}>&-; done
cd ${WORK_DIR}
unset OLDPWD
exec ${FD.log}> >(:)
wait $!
echo ready >&${FD.control}
read -r -u ${FD.control} || exit
(trap - INT; exec "$@" >&${FD.log} 2>&1 ${FD.log}>&- ${FD.control}>&-)
echo $? >&${FD.control}
read -r -u ${FD.control}`;

export function commandLine(view: View, covered: Bind[], { limits, command }: RunRequest): string[] {
  // The kernel's caps are backstops. They lie above the limits, so that the watch sees a limit passed and can name it.
  const tmpfsBytes = (limits.scratch_mb + 64) * MB;
  const tmpfs = (folder: string) => ["--size", `${tmpfsBytes}`, "--tmpfs", folder];
  const rlimits = [
    `--nproc=${limits.processes + 16}`,
    // This counts address space that is reserved and never used, of which Arrow and V8 take gigabytes.
    `--data=${(2 * limits.memory_mb + 4096) * MB}`,
    `--stack=${8 * MB}:`,
    "--nofile=4096",
    "--core=0",
  ];
  const { prefix, binds } = CALLER_IS_ROOT
    ? stageForRoot(view.binds, tmpfsBytes)
    : { prefix: [], binds: view.binds };

  return [
    prefix,
    ["bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"],
    ["--die-with-parent", "--new-session", "--as-pid-1"],
    ["--uid", TOOL_ID, "--gid", TOOL_ID, "--hostname", "sandbox"],
    ["--info-fd", `${FD.info}`, "--seccomp", `${FD.seccomp}`, "--file", `${FD.passwd}`, "/etc/passwd"],
    ["--clearenv", ...Object.entries(ENVIRONMENT).flatMap((variable) => ["--setenv", ...variable])],
    ["--proc", "/proc", "--dev", "/dev", ...TEMP_DIRS.flatMap(tmpfs)],
    CALLER_IS_ROOT ? ["--bind", STAGED_WORK_DIR, WORK_DIR] : tmpfs(WORK_DIR),
    binds.flatMap(({ source, target }) => ["--ro-bind", source, target]),
    view.links.flatMap(({ source, target }) => ["--symlink", source, target]),
    covered.flatMap(cover),
    ["/proc", "/dev", "/"].flatMap((folder) => ["--remount-ro", folder]),
    ["--", "prlimit", ...rlimits],
    ["bash", "--norc", "-c", SUPERVISOR, "sandbox", ...command],
  ].flat();
}

function cover({ source, target }: Bind): string[] {
  return statSync(source).isDirectory()
    ? ["--tmpfs", target, "--remount-ro", target]
    : ["--ro-bind", "/dev/null", target];
}
