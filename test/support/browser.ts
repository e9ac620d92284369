import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((dir) => join(dir, name))
    .filter(existsSync);

/** Undefined where no browser is installed. CI always has one. */
export const CHROMIUM =
  process.env.CHROMIUM ?? ["chromium", "chromium-browser", "google-chrome"].flatMap(onPath)[0];

export function launchBrowser() {
  return chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
}

/** A page in a browser profile of its own. `complaints` gathers script errors, dialogs and what the policy blocked. */
export async function newPage(browser, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("dialog", (dialog) => {
    complaints.push(dialog.message());
    dialog.dismiss();
  });
  page.on("console", (message) => {
    if (/Content Security Policy/i.test(message.text())) complaints.push(message.text());
  });
  return Object.assign(page, { complaints, text: () => page.locator("main").innerText() });
}

export async function signIn(page, token) {
  await page.getByLabel("Token").fill(token);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}

/** Drops files or folders from the disk, as a file manager does. */
export async function drop(page, paths, { x, y } = { x: 200, y: 200 }) {
  const session = await page.context().newCDPSession(page);
  const event = { x, y, data: { items: [], files: paths, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...event });
}

/** The text of each cell of the table with this label, by row. */
export function tableOn(page, name) {
  return page
    .getByRole("region", { name, exact: true })
    .locator("tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent.trim())));
}

/** Whether each chart is an image that the browser could decode. */
export function chartsDrawn(page) {
  return page.locator("img").evaluateAll((images) => images.map((image) => image.naturalWidth > 0));
}
