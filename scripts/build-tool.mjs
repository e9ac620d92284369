// Bundles the reference solution's classifier into the one file that `tieout solve` hands over as its tool.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

await build({
  absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
  entryPoints: ["src/tasks/vat-chain/solver/tool/main.ts"],
  outfile: "dist/tool/classify.cjs",
  bundle: true,
  platform: "node",
  target: "node20",
  // The bundle names each source by its path, which must not depend on where node_modules really lies.
  preserveSymlinks: true,
  banner: {
    js: "// Classifies the chain transactions in an SAP extract. Built from Tieout's sources; start it with run.sh.",
  },
  logLevel: "warning",
});
