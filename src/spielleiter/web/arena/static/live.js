// Keeps the page's <main> up to date. It changes only what differs, so that scrolling, focus, open <details> and
// forms stay as the reader left them. An element with an id is followed when it moves.

const PAUSE_MS = 3000;

function readerIsBusy() {
  return document.hidden || !getSelection().isCollapsed;
}

function key(node) {
  return `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
}

function patchAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
}

function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return old;
  }
  patchAttributes(old, fresh);
  const unused = new Map();
  for (const child of old.childNodes) unused.set(key(child), [...(unused.get(key(child)) ?? []), child]);
  const children = [...fresh.childNodes].map((child) => {
    const known = unused.get(key(child))?.shift();
    return known ? patch(known, child) : child;
  });
  for (const child of [...unused.values()].flat()) child.remove();
  children.forEach((child, index) => {
    if (old.childNodes[index] !== child) old.insertBefore(child, old.childNodes[index] ?? null);
  });
  return old;
}

function show(fresh) {
  const main = document.querySelector("main");
  // An element that is moved loses both.
  const focused = document.activeElement;
  const scrolled = [...main.querySelectorAll("*")]
    .filter((element) => element.scrollLeft || element.scrollTop)
    .map((element) => [element, element.scrollLeft, element.scrollTop]);
  patch(main, fresh);
  if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  for (const [element, left, top] of scrolled) {
    if (element.scrollLeft !== left || element.scrollTop !== top) element.scrollTo(left, top);
  }
}

async function refresh() {
  const text = await fetch(location.href).then((response) => (response.ok ? response.text() : "")).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("main");
  document.getElementById("offline")?.toggleAttribute("hidden", Boolean(fresh));
  if (fresh && !readerIsBusy()) show(fresh);
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (!readerIsBusy()) await refresh();
}
