// What every page does.

import { enhanceForms } from "./forms.js";
import { stayLive } from "./live.js";

function countInTitle() {
  const calling = Number(document.getElementById("badge")?.dataset.calling);
  if (calling) document.title = `(${calling}) ${document.title}`;
}

// Other pages add sections, so the server does not know them all by name.
function listSections(jumps) {
  for (const section of document.querySelectorAll("main .section")) {
    const textContent = section.querySelector("h2").firstChild.textContent;
    jumps.append(Object.assign(document.createElement("a"), { href: `#${section.id}`, textContent }));
  }
}

enhanceForms();
stayLive();
countInTitle();
document.addEventListener("carnet:refreshed", countInTitle);
document.querySelectorAll("[data-lists-sections]").forEach(listSections);
// On a phone the navigation is wider than the screen.
const current = document.querySelector(".bar [aria-current]");
current?.parentNode.scrollTo(current.offsetLeft - innerWidth / 2, 0);
