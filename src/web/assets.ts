// The script and styles go into each page, so that a saved page needs nothing else. The policy admits them by digest.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { packagePath } from "../paths.ts";

const built = (name: string) => readFileSync(packagePath("dist/src/web/bundled", name), "utf8");
const source = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

export const SCRIPT = built("script.js");
export const STYLES = built("styles.css");
export const COLOURS = built("colours.css");

export const OFFLINE_POLICY = `default-src 'none'; style-src ${source(STYLES)}; img-src data:; base-uri 'none'`;
export const POLICY = `${OFFLINE_POLICY}; script-src ${source(SCRIPT)}; connect-src 'self'; form-action 'self'; frame-ancestors 'none'`;
