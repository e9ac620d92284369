import { Piscina } from "piscina";
import type { MarkedTable } from "../../graders/common/grade.ts";
import { packagePath } from "../paths.ts";
import type { PageName, PageRequest } from "./render.tsx";

export type Renderer = ReturnType<typeof createRenderer>;

/** Pages and workbooks are drawn on threads, so that a large one holds up no submission. An idle thread ends. */
export function createRenderer() {
  const poolFor = (file: string, name: string) =>
    new Piscina({
      filename: packagePath("dist/src/web", file),
      name,
      minThreads: 0,
      maxThreads: 1,
      idleTimeout: 15 * 60_000,
      resourceLimits: { maxOldGenerationSizeMb: 1024 },
    });
  const [pages, workbooks] = [
    poolFor("render.js", "renderPage"),
    poolFor("marked-workbook.js", "markedWorkbook"),
  ];
  return {
    page: <Name extends PageName>(request: PageRequest<Name>): Promise<string> => pages.run(request),
    workbook: (tables: MarkedTable[]): Promise<Uint8Array> => workbooks.run(tables),
    close: () => Promise.all([pages.destroy(), workbooks.destroy()]),
  };
}
