// Shows what the typed orders mean. The server does the reading, so it is the same as a mail's.
import "./once.js";

const PAUSE_MS = 250;
const REFRESH_MS = 60_000;
const form = document.getElementById("orders");
if (form) follow(form.elements.text);

function follow(field) {
  const places = {
    reading: document.getElementById("reading"),
    deadline: document.getElementById("deadline"),
    draft: document.querySelector("#board .frame"),
  };
  const shown = {};
  let timer;
  let asked = 0;

  async function check() {
    const number = ++asked;
    const parts = await ask().catch(() => null);
    if (number !== asked) return;
    document.getElementById("offline").hidden = parts !== null;
    for (const [name, html] of Object.entries(parts ?? {})) {
      if (html === shown[name]) continue;
      shown[name] = html;
      show(places[name], html);
    }
  }

  function changed() {
    document.getElementById("unsent").hidden = field.value === field.defaultValue;
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  }

  document.getElementById("check").hidden = true;
  field.addEventListener("input", () => {
    keepDraft(field.value);
    changed();
  });
  // The deadline comes nearer, and the round may end, while the page lies open.
  const refresh = () => document.hidden || check();
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", refresh);

  const draft = "posted" in form.dataset ? null : keptDraft();
  if (draft !== null) field.value = draft;
  if (field.value !== field.defaultValue) changed();
}

async function ask() {
  const response = await fetch(form.dataset.check, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  return response.ok ? response.json() : null;
}

// The server has escaped everything in `html`. A picture keeps its element, so that it neither flickers nor scrolls.
function show(place, html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const picture = place.querySelector("img");
  if (picture) picture.src = parsed.querySelector("img").getAttribute("src");
  else place.replaceChildren(parsed);
}

// A draft survives a reload, but not its tab, its round or a later submission. Storage may be switched off.
function keepDraft(text) {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify({ version: form.dataset.version, text }));
  } catch {}
}

function keptDraft() {
  try {
    const kept = JSON.parse(sessionStorage.getItem(location.pathname));
    return kept?.version === form.dataset.version ? kept.text : null;
  } catch {
    return null;
  }
}
