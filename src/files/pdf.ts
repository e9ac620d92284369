import { getDocument, type PDFPageProxy, Util, VerbosityLevel } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type Pdf, UnreadableFile } from "../../graders/common/documents.ts";
import { messageOf } from "../errors.ts";
import { LIMITS } from "./limits.ts";
import { layOut, type TextPiece } from "./pdf-layout.ts";

export async function readPdf(bytes: Uint8Array): Promise<Pdf> {
  // pdf.js takes the buffer for its own, so it gets a copy.
  const loading = getDocument({
    data: new Uint8Array(bytes),
    verbosity: VerbosityLevel.ERRORS,
    isEvalSupported: false,
  });
  try {
    const document = await loading.promise;
    const pages = document.numPages;
    if (pages > LIMITS.pdfPages) throw new UnreadableFile(`it has more than ${LIMITS.pdfPages} pages`);
    const texts: string[] = [];
    for (let page = 1; page <= pages; page++)
      texts.push(layOut(await piecesOf(await document.getPage(page))));
    // An image is a stream, and a stream's dictionary is never compressed or encrypted.
    const hasImage = /\/Subtype\s*\/Image\b/.test(Buffer.from(bytes).toString("latin1"));
    return { pages, text: texts.filter(Boolean).join("\n"), hasImage };
  } catch (error) {
    throw error instanceof UnreadableFile
      ? error
      : new UnreadableFile(`it is no readable PDF (${messageOf(error)})`);
  } finally {
    await loading.destroy();
  }
}

async function piecesOf(page: PDFPageProxy): Promise<TextPiece[]> {
  const shown = page.getViewport({ scale: 1 }).transform;
  const { items } = await page.getTextContent();
  return items.flatMap((item) => {
    if (!("str" in item)) return [];
    const [, , c, d, x, y] = Util.transform(shown, item.transform);
    return [{ text: item.str, x, y, width: item.width, size: Math.hypot(c, d) || 1 }];
  });
}
