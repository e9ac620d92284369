import { create } from "tar";

/** A tar.gz whose bytes depend on the files' paths and contents alone. */
export function packFiles(cwd: string, files: string[]): Buffer {
  const archive = create(
    {
      cwd,
      // The asynchronous packer ends its stream twice when files are hard links of each other.
      sync: true,
      follow: true,
      gzip: { level: 3 },
      portable: true,
      noMtime: true,
      onWriteEntry: (entry) => {
        if (entry.stat) entry.stat.mode = 0o100644;
      },
    },
    files,
  );
  return archive.read() as Buffer;
}
