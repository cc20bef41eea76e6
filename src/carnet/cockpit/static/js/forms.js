// Sends forms without leaving the page, and shows what came of them.

import { refresh } from "./live.js";
import { clearToasts, toast, words } from "./toasts.js";

const dialog = document.getElementById("dialog");
const DOUBLE_CLICK = 600;
const CARRIED = "carnet-message";
const changedWhileBusy = new WeakSet();

/** Posts `fields` (pairs, an object or FormData) and resolves to whether the server accepted them. */
export async function post(action, fields = {}) {
  const sentFrom = document.querySelector("dialog[open]");
  const { ok, answer } = await send(action, fields);
  clearToasts();
  if (!ok) {
    toast(answer.detail, { failed: true });
    await refresh();
  } else if (answer.dialog) {
    showDialog(answer.dialog);
  } else if (answer.location) {
    sessionStorage.setItem(CARRIED, answer.message);
    location.assign(answer.location);
  } else {
    sentFrom?.close();
    await refresh();
    const undo = answer.undo && (() => post(answer.undo.action, pairs(answer.undo.fields)));
    if (answer.message) toast(answer.message, { undo });
  }
  return ok;
}

function showDialog(html) {
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  // It may open under the finger, and a double click must not count as both steps.
  for (const button of dialog.querySelectorAll("button.danger")) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), DOUBLE_CLICK);
  }
}

const pairs = (fields) => Object.entries(fields).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));

async function send(action, fields) {
  try {
    const request = { method: "POST", body: new URLSearchParams(fields), headers: { Accept: "application/json" } };
    const response = await fetch(action, request);
    return { ok: response.ok, answer: await response.json() };
  } catch {
    return { ok: false, answer: { detail: words.unreachable } };
  }
}

async function submit(form, submitter) {
  const fields = new FormData(form, submitter);
  const typed = () => String(new URLSearchParams(new FormData(form)));
  const typedWhenSent = typed();
  const places = ancestors(form);
  const hasText = form.querySelector("textarea, input[type=text], input[type=password]");
  form.setAttribute("aria-busy", "true");
  const elsewhere = submitter?.getAttribute("formaction");
  const ok = await post(elsewhere ?? form.getAttribute("action"), fields);
  form.removeAttribute("aria-busy");
  const wentOn = typed() !== typedWhenSent;
  // A menu sends each step of the arrow keys, and the last one must win.
  if (changedWhileBusy.delete(form) && ok && wentOn) return submit(form);
  // Text is never lost: not on a refusal, not if the person went on typing, and not if it was only shown elsewhere.
  if (!hasText || (ok && !wentOn && !elsewhere)) form.reset();
  if (ok) form.closest("details.reveal")?.removeAttribute("open");
  if (document.activeElement === document.body) keepPlace(places);
}

function ancestors(element) {
  return element ? [element, ...ancestors(element.parentElement)] : [];
}

// The button that had the focus is gone. The keyboard goes on from where it stood, but on no other button.
function keepPlace(places) {
  const place = places.find((element) => element.isConnected && element.matches("[tabindex]"));
  place?.focus({ preventScroll: true });
}

function filter(form) {
  const given = [...new FormData(form)].filter(([, value]) => value);
  history.replaceState(null, "", given.length ? `?${new URLSearchParams(given)}` : location.pathname);
  refresh();
}

function onSubmit(event) {
  const form = event.target;
  if (form.matches("[data-filters]")) {
    event.preventDefault();
    filter(form);
  } else if (form.matches("[method=post]") && !event.defaultPrevented) {
    event.preventDefault();
    if (!form.hasAttribute("aria-busy")) submit(form, event.submitter);
    else if (form.querySelector("[data-submits]")) changedWhileBusy.add(form);
  }
}

function onKey(event) {
  const field = event.target;
  if (event.key === "Escape") {
    const reveal = field.closest("details.reveal[open]");
    reveal?.removeAttribute("open");
    reveal?.querySelector("summary").focus();
  } else if (event.key === "Enter" && field.matches("textarea") && !event.isComposing) {
    const sendsOnEnter = field.matches("[data-enter-sends]") && !event.shiftKey && matchMedia("(hover)").matches;
    if (sendsOnEnter || event.ctrlKey || event.metaKey) {
      event.preventDefault();
      field.form.requestSubmit();
    }
  }
}

function onClick(event) {
  const { target } = event;
  // A settled line shrinks, so the second click of a double click could land on the next one.
  if (event.detail > 1 && target.closest("[action*='/lines/'] button")) event.preventDefault();
  const opener = target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  if (target.closest("[data-closes]")) target.closest("dialog") ? target.closest("dialog").close() : history.back();
}

function onToggle({ target }) {
  if (target.matches(".reveal[open]")) target.querySelector("textarea, input:not([type=hidden]), select")?.focus();
}

// A page shows before its scripts have all come, and what was typed by then reached no listener.
function replayTyping() {
  for (const field of document.querySelectorAll("input:not([type=checkbox], [type=radio]), textarea")) {
    if (field.value !== field.defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

export function enhanceForms() {
  document.addEventListener("DOMContentLoaded", replayTyping);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  document.addEventListener("toggle", onToggle, true);
  document.addEventListener("close", ({ target }) => target.querySelector(".toast")?.remove(), true);
  document.addEventListener("change", ({ target }) => target.matches("[data-submits]") && target.form.requestSubmit());
  document.addEventListener("input", ({ target }) => target.form?.matches("[data-filters]") && filter(target.form));
  if (sessionStorage.getItem(CARRIED)) toast(sessionStorage.getItem(CARRIED));
  sessionStorage.removeItem(CARRIED);
}
