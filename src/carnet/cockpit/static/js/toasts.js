// Short messages about what a gesture did. A failure stays until it is closed or another gesture is made.

const SHOWN_FOR = 8_000;
export const words = document.getElementById("script-texts").dataset;

export function clearToasts() {
  for (const toast of document.querySelectorAll(".toast")) toast.remove();
}

/** `undo` is called if the person asks for it. */
export function toast(message, { failed = false, undo = null } = {}) {
  clearToasts();
  const element = make("div", failed ? "toast danger" : "toast");
  element.dataset.keep = "";
  const text = make("span", "grow");
  text.append(...message.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", "", part) : part)));
  element.append(text);
  if (undo) {
    const button = make("button", "small", words.undo);
    button.dataset.undo = "";
    button.onclick = undo;
    element.append(button);
  }
  const close = make("button", "quiet small", "×");
  close.setAttribute("aria-label", words.close);
  close.onclick = () => element.remove();
  element.append(close);
  if (failed) element.setAttribute("role", "alert");
  else setTimeout(() => element.matches(":hover, :focus-within") || element.remove(), SHOWN_FOR);
  (document.querySelector("dialog[open]") ?? document.getElementById("toasts")).append(element);
}

function make(tag, className, textContent = "") {
  return Object.assign(document.createElement(tag), { className, textContent });
}
