// Small tasks and bundles for any test. Each is a map of files: `writeFolder` puts it on disk, `zipOf` makes an upload.
//
//   const task = await loadTask(writeFolder(vatTask()));
//   const perfect = zipOf(await vatBundle());
//   const spoiled = zipOf(await vatBundle({ register: (rows) => rows.slice(1), runSh: "exit 1" }));
export * from "./files.ts";
export * from "./forensic.ts";
export * from "./vat.ts";
