// Shows what the typed orders mean, starts the game's editor, and submits.
// The server does the reading, so it is the same as a mail's.
import { keepDrafts } from "./drafts.js";
import { Editor } from "./editor_host.js";
import { handOver, takeOver } from "./hand_over.js";
import "./submit_once.js";

const DEBOUNCE_MS = 250;
const REFRESH_MS = 60_000;
const form = document.getElementById("orders");
keepDrafts(form);
if (form) {
  checkWhileTyping(form.elements.text);
  const editor = document.getElementById("editor") && startEditor(form.elements.text);
  document.getElementById("to-sandbox")?.addEventListener("click", () => {
    handOver(form.action, "sandbox", Number(form.elements.round.value), form.elements.text.value);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (!form.hasAttribute("aria-busy")) submit(editor);
  });
}

function startEditor(field) {
  const [seat, round] = [form.dataset.seat, Number(form.elements.round.value)];
  const editor = new Editor({
    seat,
    ownSeat: seat,
    request: { round },
    texts: () => ({ [seat]: field.value }),
    write(_, text) {
      field.value = text;
      field.dispatchEvent(new Event("input"));
    },
  });
  field.addEventListener("input", () => editor.typed());
  const tried = takeOver(form.action, "form", round);
  if (tried !== null) editor.replace(seat, tried);
  editor.start();
  return editor;
}

async function submit(editor) {
  form.setAttribute("aria-busy", "true");
  await editor?.settled();
  form.dispatchEvent(new Event("submitting"));
  const body = JSON.stringify({ round: Number(form.elements.round.value), orders: form.elements.text.value });
  const response = await fetch(`${form.action}/api/orders`, { method: "POST", body }).catch(() => null);
  document.getElementById("unreachable").hidden = Boolean(response);
  if (!response) form.removeAttribute("aria-busy");
  else if (response.ok) location.assign(`${form.action}?sent=1`);
  // Nothing was taken. The plain form is refused as well, with a page that says why and gives the text back.
  else form.submit();
}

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
  const body = new URLSearchParams(new FormData(form));
  if (!document.querySelector("#board .frame")) body.set("has_map", "1");
  const response = await fetch(form.dataset.check, { method: "POST", body });
  return { status: response.status, parts: response.ok ? await response.json() : null };
}

// The server has escaped everything in `html`. A picture keeps its element, so that it neither flickers nor scrolls.
function update(target, html) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const picture = target.querySelector("img");
  if (picture) picture.src = parsed.querySelector("img").getAttribute("src");
  else target.replaceChildren(parsed);
}
