import { enhanceForms } from "./forms.js";
import { stayLive } from "./live.js";

enhanceForms();
stayLive();
// On a phone the navigation is wider than the screen.
document.querySelector(".bar [aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
