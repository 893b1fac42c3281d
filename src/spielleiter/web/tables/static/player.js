// Shows what the typed orders mean. The server does the reading, so it is the same as a mail's.
import "./submit_once.js";

const DEBOUNCE_MS = 250;
const REFRESH_MS = 60_000;
const form = document.getElementById("orders");
if (form) checkWhileTyping(form.elements.text);

function checkWhileTyping(field) {
  const targets = {
    reading: document.getElementById("reading"),
    deadline: document.getElementById("deadline"),
    draft: document.querySelector("#board .frame"),
  };
  const shown = {};
  let timer;
  let latestRequest = 0;

  async function check() {
    const number = ++latestRequest;
    const parts = await fetchFragments().catch(() => null);
    if (number !== latestRequest) return;
    document.getElementById("offline").hidden = parts !== null;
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
  field.addEventListener("input", () => {
    saveDraft(field.value);
    changed();
  });
  // The deadline comes nearer, and the round may end, while the page is open.
  const refresh = () => document.hidden || check();
  setInterval(refresh, REFRESH_MS);
  document.addEventListener("visibilitychange", refresh);

  const draft = "posted" in form.dataset ? null : loadDraft();
  if (draft !== null) field.value = draft;
  if (field.value !== field.defaultValue) changed();
}

async function fetchFragments() {
  const response = await fetch(form.dataset.check, { method: "POST", body: new URLSearchParams(new FormData(form)) });
  return response.ok ? response.json() : null;
}

// The server has escaped everything in `html`. A picture keeps its element, so that it neither flickers nor scrolls.
function update(target, html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const picture = target.querySelector("img");
  if (picture) picture.src = parsed.querySelector("img").getAttribute("src");
  else target.replaceChildren(parsed);
}

// A draft survives a reload, but not its tab, its round or a later submission. Storage may be switched off.
function saveDraft(text) {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify({ version: form.dataset.version, text }));
  } catch {}
}

function loadDraft() {
  try {
    const saved = JSON.parse(sessionStorage.getItem(location.pathname));
    return saved?.version === form.dataset.version ? saved.text : null;
  } catch {
    return null;
  }
}
