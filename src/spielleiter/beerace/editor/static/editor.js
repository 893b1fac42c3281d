// Shows the buttons that the server describes, and sends back the change that a pressed one stands for.
export function start(editor) {
  const { words, accounts } = editor.setup;
  const groups = element("div");
  const undo = element("button", { type: "button", onclick: () => editor.undo() }, words.undo);
  const balances = accounts[editor.seat].map(([name, amount]) =>
    element("div", {}, element("dt", {}, name), element("dd", {}, String(amount))),
  );
  editor.controls.append(
    element(
      "div",
      { className: "race" },
      element("h2", {}, words.title),
      element("dl", {}, ...balances),
      groups,
      element("div", { className: "spread" }, element("small", {}, words.howTo), undo),
    ),
  );
  // By key. A group keeps its elements, so that the focus stays and an opened table stays open.
  const shown = new Map();

  return () => {
    const wanted = editor.view[editor.seat].map((group) => {
      if (!shown.has(group.key)) shown.set(group.key, groupElement(group, words));
      return update(shown.get(group.key), group, editor);
    });
    for (const old of [...groups.children]) if (!wanted.includes(old)) old.remove();
    wanted.forEach((group, index) => groups.children[index] === group || groups.insertBefore(group, groups.children[index]));
    undo.disabled = !editor.canUndo;
  };
}

function groupElement(group, words) {
  const buttons = group.buttons.map(({ label }) =>
    element("button", { type: "button" }, element("span", {}, label), " ", element("small")),
  );
  const parts = [element("legend", {}, group.title), element("p"), element("div", { className: "choices" }, ...buttons)];
  if (group.outcomes.length) {
    const rows = group.outcomes.map((cells, row) =>
      element("tr", {}, ...cells.map((cell, column) => element(row && column ? "td" : "th", {}, cell))),
    );
    const summary = element("summary", {}, words.outcomes);
    parts.push(element("details", {}, summary, element("table", {}, ...rows), element("small", {}, words.assuming)));
  }
  return element("fieldset", {}, ...parts);
}

function update(fieldset, group, editor) {
  fieldset.querySelector("p").textContent = group.note;
  fieldset.querySelectorAll("button").forEach((button, index) => {
    const { detail, pressed, change } = group.buttons[index];
    button.lastChild.textContent = detail;
    button.setAttribute("aria-pressed", pressed);
    button.setAttribute("aria-disabled", !change);
    button.onclick = () => change && editor.edit(change);
  });
  return fieldset;
}

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
