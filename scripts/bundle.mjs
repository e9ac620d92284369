// Bundles what does not run from dist/src as it is: the reference solution's tool, and the pages' script and styles.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const common = {
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  bundle: true,
  logLevel: "warning",
};

await Promise.all([
  build({
    ...common,
    entryPoints: ["src/tasks/vat-chain/solver/tool/main.ts"],
    outfile: "dist/tool/classify.cjs",
    platform: "node",
    target: "node20",
    // The bundle names each source by its path, which must not depend on where node_modules really lies.
    preserveSymlinks: true,
    banner: {
      js: "// Classifies the chain transactions in an SAP extract. Built from Tieout's sources; start it with run.sh.",
    },
  }),
  build({
    ...common,
    entryPoints: ["script.ts", "styles.css", "colours.css"].map((name) => `src/web/browser/${name}`),
    outdir: "dist/src/web/bundled",
    minify: true,
  }),
]);
