import { writeFile } from "node:fs/promises";
import PDFDocument from "pdfkit";
import { dateOf, EXTRACT_DAY } from "../calendar.ts";
import { COLOURS, LEGAL_LINE } from "./brand.ts";

/** A plain string is a paragraph. */
export type Block =
  string | { heading: string } | { bullets: string[] } | { table: string[][]; widths: (number | "*")[] };

export interface Paper {
  title: string;
  subtitle: string;
  /** Who wrote it, if not the group. Such a paper is not on the group's letterhead. */
  outsideAuthor?: string;
  blocks: Block[];
}

const MM = 72 / 25.4;
const MARGIN = 20 * MM;
const SYNTHETIC = "Synthetic test material: all companies, people and tax numbers are invented.";

function writeBlock(pdf: PDFKit.PDFDocument, block: Block): void {
  pdf.font("Helvetica").fontSize(10).fillColor(`#${COLOURS.ink}`);
  if (typeof block === "string") {
    pdf.text(block, { lineGap: 1.5 });
  } else if ("heading" in block) {
    // Keeps a heading with the text below it.
    if (pdf.y > pdf.page.maxY() - 30 * MM) pdf.addPage();
    pdf.moveDown(0.5).font("Helvetica-Bold").fontSize(11).fillColor(`#${COLOURS.slate}`).text(block.heading);
  } else if ("bullets" in block) {
    pdf.list(block.bullets, { bulletRadius: 1.5, textIndent: 12, lineGap: 1.5, paragraphGap: 3 });
  } else {
    const table = pdf
      .fontSize(9)
      .table({ columnStyles: block.widths, defaultStyle: { border: 0, padding: 4 } });
    block.table.forEach((cells, row) => {
      const header = {
        backgroundColor: `#${COLOURS.slate}`,
        textColor: "white",
        font: { src: "Helvetica-Bold" },
      };
      const body = { backgroundColor: row % 2 === 0 ? `#${COLOURS.mist}` : undefined };
      table.row(cells.map((text) => ({ text, ...(row === 0 ? header : body) })));
    });
    table.end();
  }
  pdf.moveDown(0.5);
}

function writeFooters(pdf: PDFKit.PDFDocument, owner: string): void {
  const { count } = pdf.bufferedPageRange();
  for (let page = 0; page < count; page++) {
    pdf.switchToPage(page);
    const top = pdf.page.height - MARGIN + 12;
    // Text below the margin would start a new page.
    pdf.page.margins.bottom = 0;
    pdf.font("Helvetica").fontSize(7).fillColor(`#${COLOURS.slate}`);
    pdf
      .text(`${owner}\n${SYNTHETIC}`, MARGIN, top)
      .text(`${page + 1} / ${count}`, MARGIN, top, { align: "right" });
  }
}

export async function writePdf(
  path: string,
  { title, subtitle, outsideAuthor, blocks }: Paper,
  logo: Buffer,
) {
  const pdf = new PDFDocument({
    size: "A4",
    margin: MARGIN,
    bufferPages: true,
    // zlib's output differs between processors, and the file must not.
    compress: false,
    info: { Title: title, CreationDate: dateOf(EXTRACT_DAY) },
  });
  if (outsideAuthor)
    pdf
      .font("Times-Roman")
      .fontSize(15)
      .text(outsideAuthor, MARGIN, MARGIN + 4 * MM);
  else pdf.image(logo, MARGIN, MARGIN, { width: 50 * MM });
  const rule = MARGIN + 14 * MM;
  pdf.moveTo(MARGIN, rule).lineTo(pdf.page.width - MARGIN, rule);
  pdf.lineWidth(0.8).stroke(outsideAuthor ? "black" : `#${COLOURS.teal}`);

  pdf.font("Helvetica-Bold").fontSize(16).fillColor(`#${COLOURS.slate}`);
  pdf.text(title, MARGIN, rule + 6 * MM);
  pdf.moveDown(0.2).font("Helvetica").fontSize(9).text(subtitle).moveDown();
  for (const block of blocks) writeBlock(pdf, block);
  writeFooters(pdf, outsideAuthor ?? LEGAL_LINE);
  pdf.end();
  await writeFile(path, pdf);
}
