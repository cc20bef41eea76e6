// Moving tasks by dragging and by keys.

import { post } from "./forms.js";
import { hold, root } from "./live.js";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const tileOf = (element) => element.closest?.(".tile");
const focus = (tile) => tile?.querySelector(".tile-title").focus();
let drag = null;

function move(tile, column) {
  if (!column || column.contains(tile)) return;
  return post(`${root}/tasks/move`, { task: tile.dataset.task, to: column.dataset.state });
}

function markTarget(column) {
  for (const other of all(".column")) other.classList.toggle("target", other === column);
}

document.addEventListener("dragstart", (event) => {
  const tile = tileOf(event.target);
  if (!tile) return;
  event.dataTransfer.effectAllowed = "move";
  event.dataTransfer.setData("text/plain", `#${tile.dataset.task}`);
  tile.classList.add("dragged");
  drag = { tile, release: hold() };
});

document.addEventListener("dragover", (event) => {
  const column = drag && event.target.closest?.(".column");
  markTarget(column);
  if (column) event.preventDefault();
});

document.addEventListener("drop", (event) => {
  if (!drag) return;
  event.preventDefault();
  move(drag.tile, event.target.closest(".column"));
});

document.addEventListener("dragend", () => {
  markTarget(null);
  drag?.tile.classList.remove("dragged");
  drag?.release();
  drag = null;
});

/** The columns on one side of the tile's, nearest first. */
function columnsBeside(tile, step) {
  const columns = step > 0 ? all(".column") : all(".column").reverse();
  return columns.slice(columns.indexOf(tile.closest(".column")) + 1);
}

async function sideways(tile, step, carries) {
  if (carries) {
    await move(tile, columnsBeside(tile, step)[0]);
    return tile.isConnected && tile.scrollIntoView({ block: "nearest" });
  }
  const row = [...tile.parentNode.children].indexOf(tile);
  const tiles = columnsBeside(tile, step).map((column) => all(".tile", column)).find((found) => found.length);
  focus(tiles?.[row] ?? tiles?.at(-1));
}

function offerMoves(tile) {
  if (!document.querySelector(".tile-pick:checked")) tile.querySelector(".tile-pick").click();
  document.querySelector("#bulk .moves button").focus();
}

function tileAction(tile, { key, code, shiftKey }) {
  // By position as well as by character, since digits need Shift on a French keyboard.
  const priority = /^[1-5]$/.test(key) ? key : code.match(/^Digit([1-5])$/)?.[1];
  if (priority) return () => post(`${root}/tasks/${tile.dataset.task}/priority`, { priority });
  return {
    ArrowUp: () => focus(tile.previousElementSibling),
    ArrowDown: () => focus(tile.nextElementSibling),
    ArrowLeft: () => sideways(tile, -1, shiftKey),
    ArrowRight: () => sideways(tile, 1, shiftKey),
    d: () => move(tile, document.getElementById("column-done")),
    m: () => offerMoves(tile),
    x: () => tile.querySelector(".tile-pick").click(),
  }[key];
}

const PAGE_ACTIONS = {
  "/": () => document.querySelector("#filters [name=q]").select(),
  "?": () => document.getElementById("keys").showModal(),
  n: () => document.getElementById("new-task").showModal(),
  u: () => document.querySelector(".toast [data-undo]")?.click(),
  ArrowRight: () => focus(document.querySelector(".tile")),
  ArrowDown: () => focus(all(".tile").find((tile) => tile.getBoundingClientRect().top > 80)),
  Escape: () => document.getElementById("bulk").reset(),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.closest("dialog, select, textarea, input:not([type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const tile = tileOf(event.target);
  const action = (tile && tileAction(tile, event)) ?? PAGE_ACTIONS[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});

function countPicked() {
  document.getElementById("picked").value = all(".tile-pick:checked").length;
}

document.getElementById("pick-all").addEventListener("click", () => {
  for (const box of all(".tile:not(.closed) .tile-pick")) box.checked = true;
  countPicked();
});
document.addEventListener("change", countPicked);
document.addEventListener("carnet:refreshed", countPicked);
