// The memo, as both families find, read and check it.
import { type BundleFiles, type Pdf, UnreadableFile } from "./documents.ts";
import type { Deliverable, FormatCheck, Milestone, PartExhibit } from "./family.ts";
import type { Notes } from "./notes.ts";
import { clip } from "./text.ts";

const MOST_PAGES = 2;
/** Some five hundred pages. */
const MOST_CHARACTERS = 2_000_000;
const NOT_A_PDF = "there is no readable PDF";

export interface Memo {
  /** Where the text came from. */
  path: string;
  /** Empty if no file gave any. */
  text: string;
  pdf: Pdf | null;
}

export function memoFiles(words: readonly string[]): Deliverable["files"] {
  return [
    { template: "memo.pdf", endings: ["pdf"], words, orAny: true },
    { endings: ["md", "txt"], words: ["memo"] },
  ];
}

export async function readMemo(
  files: BundleFiles,
  paths: readonly [string, ...string[]],
  notes: Notes,
): Promise<Memo> {
  let pdf: Pdf | null = null;
  for (const path of paths) {
    const isPdf = path.toLowerCase().endsWith(".pdf");
    try {
      if (isPdf) pdf = await files.pdf(path);
      const text = pdf && isPdf ? pdf.text : files.text(path).replace(/\r\n?/g, "\n");
      if (text.length > MOST_CHARACTERS) {
        throw new UnreadableFile(`it has more than ${MOST_CHARACTERS} characters of text`);
      }
      if (text.trim() !== "") {
        if (path !== paths[0]) notes.add({ file: path }, "read as the memo, since the PDF gives no text");
        return { path, text, pdf };
      }
      notes.add({ file: path }, isPdf ? "it has no text layer" : "it is empty");
    } catch (error) {
      if (!(error instanceof UnreadableFile)) throw error;
      notes.add({ file: path }, `it cannot be read: ${error.message}`);
    }
  }
  return { path: paths[0], text: "", pdf };
}

export const memoChecks: readonly FormatCheck<Memo>[] = [
  {
    name: "fmt_memo_pdf",
    fault({ pdf }) {
      if (!pdf) return NOT_A_PDF;
      return pdf.pages >= 1 && pdf.pages <= MOST_PAGES ? null : `it has ${pdf.pages} pages, not one or two`;
    },
  },
  {
    name: "fmt_memo_logo",
    fault({ pdf }) {
      if (!pdf) return NOT_A_PDF;
      return pdf.hasImage ? null : "no page has an image, so the logo is missing";
    },
  },
];

/** Whether the folded text has a cue, and in which words. */
export function cueItem(label: string, cue: RegExp, text: string): Milestone {
  const words = cue.exec(text)?.[0];
  return { label, done: words !== undefined, detail: words ? `Says "${clip(words)}"` : "Not mentioned" };
}

export function memoExhibit(items: Milestone[]): PartExhibit {
  return { kind: "checklist", title: "What the memo says", items };
}
