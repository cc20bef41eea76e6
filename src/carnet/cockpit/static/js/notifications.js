// Shows the server's latest notification in the browser, once across all tabs.

const LAST_SHOWN = "carnet-notified";

function offerPermission() {
  const button = document.getElementById("notify-here");
  if (!button) return;
  button.hidden = Notification.permission !== "default";
  button.onclick = () => Notification.requestPermission().then(offerPermission);
}

function showLatest() {
  const latest = document.getElementById("notification")?.dataset;
  if (!latest || Notification.permission !== "granted" || localStorage.getItem(LAST_SHOWN) === latest.sent) return;
  localStorage.setItem(LAST_SHOWN, latest.sent);
  if (document.hasFocus()) return;
  const { title, body, sent, link } = latest;
  new Notification(title, { body, tag: sent }).onclick = () => {
    window.focus();
    location.assign(link);
  };
}

function update() {
  offerPermission();
  showLatest();
}

if ("Notification" in window) {
  update();
  document.addEventListener("carnet:refreshed", update);
}
