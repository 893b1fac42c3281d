// Keeps what a player has typed until it is submitted or discarded, beyond a reload and a closed tab.
// A draft belongs to one round and to the submission that it began from, and only ever returns into that field.
const holder = document.getElementById("drafts");
const prefix = `draft/${holder.dataset.seat}/`;

// Storage may be switched off or full.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function storedDrafts() {
  const read = (storage) =>
    Object.keys(storage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => ({ ...JSON.parse(storage.getItem(key)), key }));
  return withStorage(read) ?? [];
}

const discard = (key) => withStorage((storage) => storage.removeItem(key));

function showOld(draft) {
  const card = document.getElementById("old-draft").content.firstElementChild.cloneNode(true);
  card.querySelector("span").textContent = draft.title;
  card.querySelector("pre").textContent = draft.text;
  card.querySelector("button").addEventListener("click", () => {
    discard(draft.key);
    card.remove();
  });
  holder.append(card);
}

// `form` is null once the game is over.
export function keepDrafts(form) {
  const field = form?.elements.text;
  const key = form && prefix + form.dataset.version;
  const comparable = (text) => text.replace(/\s+/g, " ").trim();
  const stored = [...document.querySelectorAll("#submissions pre")].map((each) => comparable(each.textContent));
  for (const draft of storedDrafts()) {
    if (draft.submitting && stored.includes(comparable(draft.text))) discard(draft.key);
    else if (draft.key !== key) showOld(draft);
    else if (!("posted" in form.dataset)) field.value = draft.text;
  }

  function save(submitting) {
    const draft = { title: form.elements.title.value, text: field.value, submitting };
    const isUnchanged = field.value === field.defaultValue && !("posted" in form.dataset);
    if (isUnchanged) discard(key);
    else withStorage((storage) => storage.setItem(key, JSON.stringify(draft)));
  }
  field?.addEventListener("input", () => save(false));
  form?.addEventListener("submitting", () => save(true));
}
