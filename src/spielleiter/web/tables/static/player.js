// Shows what the typed orders mean. The server does the reading, so it is the same as a mail's.
import { keepDrafts } from "./drafts.js";
import "./submit_once.js";

const DEBOUNCE_MS = 250;
const REFRESH_MS = 60_000;
const form = document.getElementById("orders");
keepDrafts(form);
if (form) checkWhileTyping(form.elements.text);

function checkWhileTyping(field) {
  const targets = {
    reading: document.getElementById("reading"),
    deadline: document.getElementById("deadline"),
    sent: document.getElementById("sent"),
    standing: document.getElementById("standing"),
    draft: document.querySelector("#board .frame"),
  };
  const shown = {};
  let timer;
  let latestRequest = 0;

  async function check() {
    const number = ++latestRequest;
    const { status, parts } = await fetchFragments().catch(() => ({}));
    if (number !== latestRequest) return;
    document.getElementById("revoked").hidden = status !== 404;
    document.getElementById("offline").hidden = status === 404 || Boolean(parts);
    targets.reading.hidden = status === 404;
    for (const [name, html] of Object.entries(parts ?? {})) {
      if (html === shown[name]) continue;
      shown[name] = html;
      update(targets[name], html);
    }
  }

  function changed() {
    document.getElementById("unsent").hidden = field.value === field.defaultValue;
    clearTimeout(timer);
    timer = setTimeout(check, DEBOUNCE_MS);
  }

  document.getElementById("check").hidden = true;
  field.addEventListener("input", changed);
  // The deadline comes nearer, and the round may end, while the page is open.
  const refresh = () => document.hidden || check();
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", refresh);

  if (field.value !== field.defaultValue) changed();
}

async function fetchFragments() {
  const response = await fetch(form.dataset.check, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  return { status: response.status, parts: response.ok ? await response.json() : null };
}

// The server has escaped everything in `html`. A picture keeps its element, so that it neither flickers nor scrolls.
function update(target, html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const picture = target.querySelector("img");
  if (picture) picture.src = parsed.querySelector("img").getAttribute("src");
  else target.replaceChildren(parsed);
}
