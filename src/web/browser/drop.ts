// The submit form: takes a dropped or chosen folder or archive, and posts it to the API as any harness would.
type Chosen = { path: string; file: File }[];

const ARCHIVE = /\.(zip|tar|tgz|gz)$/i;

async function filesBelow(entry: FileSystemEntry): Promise<Chosen> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen = [];
  // A reader gives a folder's entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return found;
    found.push(...(await Promise.all(batch.map(filesBelow))).flat());
  }
}

function bodyOf(form: HTMLFormElement, chosen: Chosen): FormData {
  const body = new FormData(form);
  for (const { path, file } of chosen)
    body.append(chosen.length === 1 && ARCHIVE.test(path) ? "bundle" : "files", file, path);
  return body;
}

/** `randomUUID` needs HTTPS. */
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function enableDropping(form: HTMLFormElement): void {
  const zone = form.querySelector("#drop");
  const status = form.querySelector("output");
  const button = form.querySelector("button");
  if (!zone || !status || !button) return;
  let chosen: Chosen = [];
  // Every attempt counts in a mean, so sending the same form again must not make a second one.
  let key = newKey();
  form.addEventListener("input", () => {
    key = newKey();
  });

  const choose = (files: Chosen) => {
    chosen = files;
    key = newKey();
    const names = files.slice(0, 8).map(({ path }) => path);
    if (files.length > names.length) names.push(`and ${files.length - names.length} more`);
    status.value = files.length > 0 ? `Ready to send: ${names.join(", ")}` : "There are no files in it.";
  };

  zone.addEventListener("change", ({ target }) => {
    const files = [...((target as HTMLInputElement).files ?? [])];
    choose(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  });
  // The whole page takes a drop: beside the zone, the browser would leave the page to open the file.
  const isForTrajectory = ({ target }: Event) => target === form.elements.namedItem("trajectory");
  document.addEventListener("dragover", (event) => {
    if (isForTrajectory(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    if (isForTrajectory(event)) return;
    event.preventDefault();
    zone.classList.remove("over");
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
    try {
      choose((await Promise.all(entries.map(filesBelow))).flat());
    } catch (error) {
      chosen = [];
      status.value = `It could not be read: ${error}`;
    }
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (chosen.length === 0) {
      status.value = "Drop or choose the deliverables first.";
      return;
    }
    button.disabled = true;
    status.value = "Sending…";
    try {
      const answer = await fetch(form.action, {
        method: "POST",
        headers: { "idempotency-key": key },
        body: bodyOf(form, chosen),
      });
      const { id, detail } = await answer.json();
      if (answer.ok) location.assign(`/submissions/${id}`);
      else status.value = detail;
    } catch {
      status.value = "No answer came. Try again: the same form counts only once.";
    } finally {
      button.disabled = false;
    }
  });
}
