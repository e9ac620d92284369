// XML by local names: writers differ in prefixes, and strict workbooks in namespaces, but never in these.
import { decode, Parser } from "saxen";
import { UnreadableFile } from "../../../graders/common/documents.ts";

export type Attributes = Record<string, string | undefined>;

export interface XmlHandlers {
  /** Attribute values still hold their entities. */
  open(name: string, attributes: () => Attributes): void;
  close(name: string): void;
  text(text: string): void;
}

export interface XmlElement {
  name: string;
  attributes: Attributes;
  children: XmlElement[];
  text: string;
}

const localName = (name: string) => (name.length < 3 ? name : name.slice(name.indexOf(":") + 1));

export function xmlParser(part: string, handlers: XmlHandlers): Parser {
  return new Parser()
    .on("openTag", (name, attributes) => handlers.open(localName(name), attributes))
    .on("closeTag", (name) => handlers.close(localName(name)))
    .on("text", (text) => handlers.text(decode(text)))
    .on("cdata", handlers.text)
    .on("error", (error) => {
      throw new UnreadableFile(`its part ${part} is damaged (${error.message})`);
    });
}

/** A small part as a tree, below a nameless root. */
export function xmlTree(part: string, xml: string): XmlElement {
  const root: XmlElement = { name: "", attributes: {}, children: [], text: "" };
  const path = [root];
  const current = () => path.at(-1) ?? root;
  const handlers: XmlHandlers = {
    open(name, attributes) {
      const decoded = Object.entries(attributes()).map(([key, value = ""]) => [
        localName(key),
        decode(value),
      ]);
      const element = { name, attributes: Object.fromEntries(decoded), children: [], text: "" };
      current().children.push(element);
      path.push(element);
    },
    close: () => path.pop(),
    text(text) {
      current().text += text;
    },
  };
  xmlParser(part, handlers).write(xml).end();
  return root;
}

/** The elements at a path of names, such as `workbook`, `sheets`, `sheet`. */
export function elementsAt(from: XmlElement, ...names: string[]): XmlElement[] {
  return names.reduce(
    (level, name) => level.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [from],
  );
}

export const isTrue = (value: string | undefined) => value === "1" || value === "true";

/** Characters that XML cannot hold are written as _xHHHH_ (ECMA-376, ST_Xstring). */
export function unescaped(text: string): string {
  if (!text.includes("_x")) return text;
  return text.replace(/_x([0-9a-fA-F]{4})_/g, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}
