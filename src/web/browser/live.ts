const EVERY_MS = 1000;

/** While the page has a part marked `data-live`, fetches that part again. Once it is gone, so is the wait. */
export async function keepLive(): Promise<void> {
  const live = document.querySelector("[data-live]");
  while (live) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    const answer = document.hidden ? null : await fetch(location.href).catch(() => null);
    // A service that is restarting or busy is asked again.
    if (!answer || answer.status === 429 || answer.status >= 500) continue;
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const fresh = page.querySelector("[data-live]");
    if (!fresh) return location.reload();
    if (!fresh.isEqualNode(live)) live.replaceChildren(...fresh.childNodes);
  }
}
