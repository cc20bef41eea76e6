// Keeps the page current. The server only says that something changed; the page then fetches itself again.
// `carnet:refreshing` and `carnet:refreshed` fire on the document around each change.

import { morph } from "./morph.js";

// Ages and deadlines move with no event.
const REFRESH_EVERY = 30_000;
const RETRY_AFTER = 2_000;
// A hidden tab only owes its title and its notifications, and busy agents would keep it fetching.
const HIDDEN_DELAY = 3_000;

export const root = document.body.dataset.root;
let running = Promise.resolve();
let queued = null;
let holds = 0;
let delayed = null;

/** Resolves once the page shows the store as it was at this call, or later. */
export function refresh() {
  queued ??= running.then(() => {
    queued = null;
    running = fetchAndMorph().catch(() => showOffline(true));
    return running;
  });
  return queued;
}

/** Keeps the page still, during a drag for instance, until the returned function is called. */
export function hold() {
  holds += 1;
  return () => {
    holds -= 1;
    refresh();
  };
}

async function fetchAndMorph() {
  const address = location.href;
  if (document.body.querySelector("[data-still]")) return;
  const response = await fetch(address, { signal: AbortSignal.timeout(15_000) });
  if ([401, 404].includes(response.status)) return location.reload();
  // A filter that is half typed, such as a date, is refused: the page stays as it is.
  if ([409, 422].includes(response.status)) return;
  if (!response.ok) throw new Error(response.statusText);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  showOffline(false);
  if (holds || address !== location.href) return;
  if (response.redirected) return location.replace(response.url);
  if (fresh.documentElement.lang !== document.documentElement.lang) return location.reload();
  document.dispatchEvent(new Event("carnet:refreshing"));
  document.title = fresh.title;
  morph(document.body, fresh.body);
  document.dispatchEvent(new Event("carnet:refreshed"));
}

function showOffline(isOffline) {
  document.getElementById("offline").hidden = !isOffline;
}

function hear(mark) {
  showOffline(mark === null);
  if (mark === null || mark === document.body.dataset.mark) return;
  if (!document.hidden) return refresh();
  delayed ??= setTimeout(() => {
    delayed = null;
    refresh();
  }, HIDDEN_DELAY);
}

function listen(tell, signal) {
  if (signal?.aborted) return;
  const stream = new EventSource(`${root}/events`);
  if (signal) signal.onabort = () => stream.close();
  stream.onmessage = (event) => tell(event.data);
  stream.onerror = () => {
    tell(null);
    // The browser retries by itself only after a lost connection, not after a proxy's error page.
    if (stream.readyState === EventSource.CLOSED) setTimeout(() => listen(tell, signal), RETRY_AFTER);
  };
}

// Browsers allow six connections to a server, so one tab holds the stream and tells the others.
// The tab last shown takes it over, since a phone suspends the rest.
function shareStream() {
  const name = `carnet${root}`;
  const tabs = new BroadcastChannel(name);
  let claim = null;

  function tellAll(mark) {
    tabs.postMessage(mark);
    hear(mark);
  }

  function claimStream(steal) {
    claim?.abort();
    claim = new AbortController();
    const { signal } = claim;
    navigator.locks
      .request(name, steal ? { steal } : { signal }, () => new Promise(() => listen(tellAll, signal)))
      .catch((error) => error.name === "AbortError" && !signal.aborted && claimStream(false));
  }

  tabs.onmessage = ({ data }) => hear(data);
  document.addEventListener("visibilitychange", () => document.hidden || claimStream(true));
  claimStream(!document.hidden);
}

export function stayLive() {
  setInterval(refresh, REFRESH_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  if (navigator.locks) shareStream();
  else listen(hear);
}
