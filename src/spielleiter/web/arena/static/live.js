// Keeps the page up to date while games are being played.

const PAUSE_MS = 3000;
let shown = document.querySelector("main").innerHTML;

function readerIsBusy() {
  return document.hidden || !getSelection().isCollapsed;
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok || readerIsBusy()) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").querySelector("main");
  if (fresh.innerHTML === shown) return;
  shown = fresh.innerHTML;
  const focused = document.activeElement.getAttribute("href");
  document.querySelector("main").replaceWith(fresh);
  [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  // The server may be away for a while.
  if (!readerIsBusy()) await refresh().catch(() => {});
}
