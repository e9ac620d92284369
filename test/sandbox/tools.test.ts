import { describe, expect, test } from "vitest";
import { CALLERS, python } from "./callers.ts";

describe.each(CALLERS)("an honest tool started by $name", ({ run }) => {
  test("has the libraries, multiprocessing and pdftotext", async () => {
    const script = python(`
import getpass, multiprocessing, subprocess, zoneinfo
with multiprocessing.Pool(2) as pool: print(pool.map(abs, [-1, -2]))
import duckdb, matplotlib.pyplot, pandas, pyarrow.parquet
from reportlab.pdfgen.canvas import Canvas
pandas.DataFrame({"vat": [19, 7]}).to_parquet("rows.parquet")
print(duckdb.sql("select sum(vat) from 'rows.parquet'").fetchone()[0])
pandas.read_parquet("rows.parquet").to_excel("rows.xlsx")
matplotlib.pyplot.title("VAT"); matplotlib.pyplot.savefig("chart.png")
memo = Canvas("memo.pdf"); memo.drawString(72, 720, "Memo"); memo.save()
print(subprocess.check_output(["pdftotext", "memo.pdf", "-"], text=True).strip())
print(getpass.getuser(), zoneinfo.ZoneInfo("Europe/Berlin"))`);
    expect(await run(script)).toMatchObject({ verdict: "ok", log: "[1, 2]\n26\nMemo\ntool Europe/Berlin\n" });
  });

  test("has node, awk, sort, both names of Python, and /dev/stderr", async () => {
    const script = `
      node -p 'process.version + os.userInfo().username'
      printf 'b 2\\na 1\\n' | sort | awk '{ print $2 }' > /dev/stderr
      for name in python python3; do $name -c 'import sys; print(sys.prefix)'; done`;
    expect((await run(script)).log).toBe(`${process.version}tool\n1\n2\n/opt/python\n/opt/python\n`);
  });

  test("can run, change and add to its own files", async () => {
    const files = [
      { path: "tool/run.sh", text: '#!/bin/sh\necho b >> "tool/ä b/data"; cp "tool/ä b/data" tool/new' },
      { path: "tool/ä b/data", text: "a\n" },
    ];
    const outcome = await run("tool/run.sh && mv tool/new out/result", { files });
    expect(outcome).toMatchObject({ verdict: "ok", output: "a\nb\n" });
  });

  test("fails by its own fault when its files clash or its command is missing", async () => {
    const files = ["a", "a/b/c"].map((path) => ({ path, text: "x" }));
    expect(await run("true", { files })).toMatchObject({ verdict: "failed" });
    expect(await run("no-such-program")).toMatchObject({ verdict: "failed", exitCode: 127, output: null });
  });
});
