// Makes the page like a fresh copy of itself while keeping its nodes, and so its focus, scroll and typed text.
// Browsers keep what a person typed or ticked whatever the attributes say, until the form is reset.

export function morph(current, fresh) {
  const focused = document.activeElement;
  const byId = new Map([...current.querySelectorAll("[id]")].map((element) => [idOf(element), element]));
  update(current, fresh, byId);
  if (focused?.isConnected && focused !== document.activeElement) focused.focus({ preventScroll: true });
}

// A form's `id` property is its field of that name, if it has one.
const idOf = (node) => node.getAttribute?.("id");

function update(node, fresh, byId) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else if (!node.hasAttribute("data-keep") && !node.isEqualNode(fresh)) {
    updateAttributes(node, fresh);
    updateChildren(node, fresh, byId);
  }
}

function updateAttributes(element, fresh) {
  const isThePersons = (name) => name === "aria-busy" || (name === "open" && element.matches("details, dialog"));
  for (const { name } of [...element.attributes]) {
    if (!fresh.hasAttribute(name) && !isThePersons(name)) element.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) !== value && !isThePersons(name)) element.setAttribute(name, value);
  }
}

function updateChildren(parent, freshParent, byId) {
  // A script added these, and the server knows nothing of them.
  const served = [...parent.childNodes].filter((node) => !node.matches?.("[data-keep]:not([id])"));
  const unnamed = served.filter((node) => !idOf(node));
  const pairs = [...freshParent.childNodes].map((fresh) => [counterpart(fresh, parent, unnamed, byId), fresh]);
  const kept = new Set(pairs.map(([node]) => node));
  // Removing first means that what stays need not move, which would close an open menu.
  for (const node of served) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const [node] of pairs) {
    // Blank text would otherwise hold its place, and make every element after a removed one move.
    while (next && next !== node && next.nodeType === Node.TEXT_NODE && node.parentNode === parent) {
      const blank = next;
      next = next.nextSibling;
      blank.remove();
    }
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
  for (const [node, fresh] of pairs) update(node, fresh, byId);
}

function counterpart(fresh, parent, unnamed, byId) {
  const isAlike = (node) =>
    node.nodeName === fresh.nodeName &&
    ["action", "name"].every((name) => node.getAttribute?.(name) === fresh.getAttribute?.(name));
  if (idOf(fresh)) {
    const named = byId.get(idOf(fresh));
    byId.delete(idOf(fresh));
    if (named && isAlike(named) && !named.contains(parent)) return named;
  } else {
    const index = unnamed.findIndex(isAlike);
    if (index >= 0) return unnamed.splice(index, 1)[0];
  }
  // Shallow where it holds named descendants, so that they are still looked for among the existing nodes.
  return document.importNode(fresh, !fresh.querySelector?.("[id]") || fresh.hasAttribute("data-keep"));
}
