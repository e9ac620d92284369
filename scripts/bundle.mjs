// Bundles what does not run from dist/src as it is.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

process.chdir(`${import.meta.dirname}/..`);

// A bundle names each source by its path, which must not depend on where node_modules really lies.
const common = { absWorkingDir: process.cwd(), bundle: true, preserveSymlinks: true, logLevel: "warning" };
const forNode = { ...common, platform: "node", target: "node20" };

/** The one file that `tieout solve` hands over as its tool. */
const tool = build({
  ...forNode,
  entryPoints: ["src/tasks/vat-chain/solver/tool/main.ts"],
  outfile: "dist/tool/classify.cjs",
  banner: {
    js: "// Classifies the chain transactions in an SAP extract. Built from Tieout's sources; start it with run.sh.",
  },
});

const pages = build({
  ...common,
  entryPoints: ["script.ts", "styles.css", "colours.css"].map((name) => `src/web/browser/${name}`),
  outdir: "dist/src/web/bundled",
  minify: true,
});

/** Every grading thread loads this at its start, three times faster than its hundreds of modules. */
async function thread() {
  const { metafile } = await build({
    ...forNode,
    entryPoints: ["src/grading/jobs.ts"],
    outdir: "dist/thread",
    format: "esm",
    splitting: true,
    metafile: true,
    // These find files of their own beside their code.
    external: ["pdf-parse", "pdfjs-dist", "@ironcalc/wasm"],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  });
  for (const name of readdirSync("dist/thread"))
    if (!(`dist/thread/${name}` in metafile.outputs)) rmSync(`dist/thread/${name}`);
  writeFileSync("dist/thread/LICENSES.txt", licencesOf(Object.keys(metafile.inputs)));
}

function licencesOf(sources) {
  const packages = new Set(
    sources.flatMap((path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const files = [...packages].flatMap((dir) =>
    readdirSync(dir).flatMap((name) => (/^licen[cs]e/i.test(name) ? `${dir}/${name}` : [])),
  );
  return files.map((file) => `${file}\n\n${readFileSync(file, "utf8")}`).join("\n\n");
}

await Promise.all([tool, pages, thread()]);
