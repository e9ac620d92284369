import { enableDropping } from "./drop.ts";
import { keepLive } from "./live.ts";

const form = document.querySelector<HTMLFormElement>("form#submit");
if (form) enableDropping(form);
keepLive();
