// Opens a thread at its end, and follows it for as long as the person stays there.

const NEAR = 60;
const page = document.documentElement;
const toEnd = () => scrollTo(0, page.scrollHeight);
let follows = false;

document.addEventListener("carnet:refreshing", () => {
  // Nothing may slide under a pointer or a cursor that is about to decide.
  const isDeciding = document.querySelector(".block.waiting:hover, .block.waiting :focus");
  follows = !isDeciding && page.scrollHeight - scrollY - innerHeight < NEAR;
});
document.addEventListener("carnet:refreshed", () => follows && toEnd());
document.getElementById("composer").addEventListener("reset", toEnd);

// The pill leads to the first block that waits, and each further click to the next.
document.addEventListener("click", (event) => {
  const blocks = [...document.querySelectorAll(".block.waiting")];
  const next = blocks[blocks.findIndex((block) => block.matches(":target")) + 1];
  if (!event.target.closest("#pill") || !next) return;
  event.preventDefault();
  location.hash = next.id;
});

// An unsent message survives a look at another page.
const text = document.getElementById("composer-text");
const draft = `carnet-draft:${location.pathname}`;
if (sessionStorage.getItem(draft)) text.value = sessionStorage.getItem(draft);
addEventListener("pagehide", () => sessionStorage.setItem(draft, text.value));

if (!document.getElementById(location.hash.slice(1))) {
  toEnd();
  // The keyboard starts at the end too. A phone's own would cover the thread.
  if (matchMedia("(hover)").matches) text.focus({ preventScroll: true });
  // A card that is taller than the screen is read from its top.
  const cut = [...document.querySelectorAll(".block.waiting")].find((block) => {
    const { top, bottom } = block.getBoundingClientRect();
    return top < innerHeight / 6 && bottom > innerHeight / 2;
  });
  cut?.scrollIntoView();
}
