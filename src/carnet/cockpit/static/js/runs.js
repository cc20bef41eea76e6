// What the forms of runs and schedules add to a plain post, and the log of a run in progress.

import { refresh, root } from "./live.js";

// A log grows with no event.
const LOG_EVERY = 2_000;

async function previewSchedule({ target: { form, name } }) {
  if (!form?.elements.preview || !["expression", "zone"].includes(name)) return;
  const typed = () => String(new URLSearchParams({ expression: form.elements.expression.value, zone: form.elements.zone.value }));
  const asked = typed();
  const response = await fetch(`${root}/schedules/preview?${asked}`, { headers: { Accept: "application/json" } });
  const { detail } = await response.json();
  if (asked === typed()) form.elements.preview.value = detail;
}

// A form is reset once it is accepted, and the composer's text has then gone to the new run.
function clearDraft({ target }) {
  if (target.matches("#launch")) document.getElementById("composer")?.reset();
}

document.addEventListener("input", previewSchedule);
document.addEventListener("reset", clearDraft);
setInterval(() => !document.hidden && document.querySelector("[data-growing]") && refresh(), LOG_EVERY);
