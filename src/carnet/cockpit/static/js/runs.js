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

function takeDraft({ target, formData }) {
  if (target.matches("#launch-draft")) formData.set("text", document.querySelector("#composer textarea")?.value ?? "");
}

document.addEventListener("input", previewSchedule);
document.addEventListener("formdata", takeDraft);
setInterval(() => !document.hidden && document.querySelector("[data-growing]") && refresh(), LOG_EVERY);
