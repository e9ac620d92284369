/** Others' text, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}

/** Aligned columns; numbers stand to the right. */
export function textTable(
  header: readonly string[],
  rows: readonly (readonly (string | number | null)[])[],
): string {
  const lines = [header, ...rows].map((row) => row.map((cell) => printable(String(cell ?? "-"))));
  const columns = header.map((_, column) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[column]?.length ?? 0), 0),
    numeric: lines.length > 1 && lines.slice(1).every((line) => /^[-+]?[\d.,]*%?$/.test(line[column] ?? "")),
  }));
  return lines
    .map((line) =>
      columns
        .map(({ width, numeric }, column) => (line[column] ?? "")[numeric ? "padStart" : "padEnd"](width))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

/** Prints `value` as one line of JSON, or its text. */
export function print(format: string, value: unknown, text: () => string): void {
  console.log(format === "json" ? JSON.stringify(value) : text());
}

const BAR_WIDTH = 30;

/** On stderr: a bar on a terminal, and a line for each tenth elsewhere. */
export function progressBar(label: string): (done: number, total: number) => void {
  let shown = -1;
  return (done, total) => {
    const share = total === 0 ? 1 : done / total;
    const filled = Math.floor(share * BAR_WIDTH);
    const line = `${label} [${"#".repeat(filled).padEnd(BAR_WIDTH, "-")}] ${done}/${total}`;
    const step = process.stderr.isTTY ? share : Math.floor(share * 10);
    if (step === shown) return;
    shown = step;
    process.stderr.write(process.stderr.isTTY ? `\r${line}${share === 1 ? "\n" : ""}` : `${line}\n`);
  };
}

export function publishedText(
  of: string,
  { version, created }: { version: number; created: boolean },
): string {
  return created
    ? `Published version ${version} of ${of}. Put it in force with \`tieout regrade\`.`
    : `Nothing was published: version ${version} of ${of} is the same.`;
}
