// The forms of seat_extras.html, which work through the seat API.
const extras = document.getElementById("seat-extras");
const { api, seat, drafts, zone, offline, revoked, refused } = extras.dataset;
const REFRESH_MILLISECONDS = 15_000;
const times = new Intl.DateTimeFormat(document.documentElement.lang, {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: zone,
});

// Storage may be switched off or full.
function stored(name, value) {
  try {
    if (value === undefined) return localStorage.getItem(drafts + name);
    if (value === null) localStorage.removeItem(drafts + name);
    else localStorage.setItem(drafts + name, value);
  } catch {}
  return null;
}

// Gives the answer, or throws a sentence for the player.
async function request(route, body) {
  const options = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(api + route, options).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  throw response?.status === 404 ? revoked : answer?.notice ? `${refused} ${answer.notice}` : offline;
}

// Keeps the form's text until `send` has succeeded, and shows the sentence that `send` returns or throws.
function connect(form, draft, send) {
  const notice = form.querySelector(".notice");
  const field = form.elements.text;
  field.value = stored(draft) ?? field.value;
  // What the notice says is no longer true of a changed text.
  if (field.value !== field.defaultValue) notice.hidden = true;
  field.addEventListener("input", () => {
    stored(draft, field.value);
    notice.hidden = true;
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      notice.textContent = (await send()) ?? "";
      notice.className = "notice good";
      stored(draft, null);
    } catch (sentence) {
      notice.textContent = sentence;
      notice.className = "notice bad";
    }
    notice.hidden = !notice.textContent;
    form.ariaBusy = null;
  });
}

function showMessages(section) {
  const thread = section.querySelector(".thread");
  const titles = JSON.parse(thread.dataset.titles);
  const title = (name) => titles[name] ?? name;
  const form = section.querySelector("form");
  const boxes = [...section.querySelectorAll("[name=to]")];
  let shown = "";

  function item(message) {
    const entry = section.querySelector("template").content.firstElementChild.cloneNode(true);
    entry.classList.toggle("own", message.from === seat);
    entry.querySelector("strong").textContent = `${title(message.from)} → ${message.to.map(title).join(", ")}`;
    entry.querySelector("small").textContent = times.format(new Date(message.time));
    entry.querySelector("p").textContent = message.text;
    if (message.from === seat) entry.querySelector("button")?.remove();
    entry.querySelector("button")?.addEventListener("click", () => {
      for (const box of boxes) box.checked = [message.from, ...message.to].includes(box.value);
      form.elements.text.focus();
    });
    return entry;
  }

  async function refresh() {
    const answer = await request("messages").catch(() => null);
    if (!answer || JSON.stringify(answer) === shown) return;
    shown = JSON.stringify(answer);
    thread.replaceChildren(...answer.messages.map(item));
    thread.scrollTop = thread.scrollHeight;
  }

  refresh();
  setInterval(() => document.hidden || refresh(), REFRESH_MILLISECONDS);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  if (!form) return;
  // A message whose answer was lost is repeated under its key, and so arrives once.
  let attempt = {};
  connect(form, "message", async () => {
    const message = { to: boxes.filter((box) => box.checked).map((box) => box.value), text: form.elements.text.value };
    const content = JSON.stringify(message);
    if (attempt.content !== content) attempt = { content, key: `${Date.now()}-${Math.random()}` };
    await request("messages", { ...message, key: attempt.key });
    attempt = {};
    form.elements.text.value = "";
    await refresh();
  });
}

const messages = document.getElementById("messages");
if (messages) showMessages(messages);

const round = Number(document.getElementById("away")?.dataset.round);
const extension = document.getElementById("extension");
if (extension) {
  const { deadline, text } = extension.elements;
  const ask = () => request("extension", { round, deadline: deadline.value, reason: text.value });
  connect(extension, "reason", async () => (await ask()).notice);
}
const advance = document.getElementById("advance");
if (advance) {
  const leave = () => request("advance", { round: round + 1, orders: advance.elements.text.value });
  connect(advance, "advance", async () => (await leave()).notice);
}
