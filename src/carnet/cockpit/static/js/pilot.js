// Tries a pilot rule on past questions while it is being typed.

import { refresh } from "./live.js";

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.id !== "pilot-rule") return;
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  refresh();
});
