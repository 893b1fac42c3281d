// The screen for a list of retreats, builds or disbands: its branches, and their entries by priority.
import { testScreen } from "./conditions.js";
import { button, format, html } from "./dom.js";

const plain = (otherwise) => ({ condition: "", otherwise, entries: [] });

export function listScreen(ui, list) {
  const { words } = ui.setup;
  // A branch without entries cannot be written, so it exists only here.
  let branches = [];
  let active;
  const filled = () => branches.filter((branch) => branch.entries.length);
  const spelt = (some) => JSON.stringify(some.map((each) => [each.condition, each.otherwise, each.entries]));

  // A list that has no condition left needs no `else`.
  function written() {
    const isConditional = filled().some((branch) => branch.condition);
    return filled().map((branch, index) => ({ ...branch, otherwise: branch.otherwise && isConditional && index > 0 }));
  }

  function followText() {
    const typed = ui.written(list)?.branches ?? [];
    if (!ui.editor.isBusy && spelt(typed) !== spelt(written())) branches = structuredClone(typed);
    if (branches.every((branch) => branch.condition)) branches.push(plain(true));
    if (!branches.includes(active)) active = branches[0];
  }

  function changed() {
    ui.editor.edit({ kind: list.kind, province: list.province, branches: written() });
    if (list.single) ui.home();
    else ui.back(screen);
  }

  function toggle(text) {
    const others = active.entries.filter((entry) => entry !== text);
    active.entries = others.length < active.entries.length ? others : [...(list.single ? [] : others), text];
    changed();
  }

  function addBranch(condition) {
    active = { condition, otherwise: false, entries: [] };
    const last = branches.findLastIndex((branch) => branch.condition) + 1;
    for (const branch of branches.slice(last)) branch.otherwise = true;
    branches.splice(last, 0, active);
    ui.back(screen);
  }

  function join(word, test) {
    active.condition += ` ${word} ${test}`;
    changed();
  }

  function clear() {
    if (active.condition) branches.splice(branches.indexOf(active), 1);
    else active.entries = [];
    changed();
  }

  function entry(branch, text, index) {
    const tool = (sign, label, entries) =>
      button(sign, () => ((branch.entries = entries), changed()), { "aria-label": format(label, { entry: text }) });
    const without = branch.entries.toSpliced(index, 1);
    const earlier = index > 0 && tool("‹", words.earlier, without.toSpliced(index - 1, 0, text));
    return html("li", {}, earlier, html("span", {}, `${index + 1}. ${text}`), tool("×", words.remove, without));
  }

  function row(branch) {
    const isAlone = branches.length === 1 && !branch.condition;
    const heading = [branch.otherwise && words.else, branch.condition && `${words.if} ${branch.condition}`].filter(Boolean).join(" ");
    const choose = () => ((active = branch), ui.draw());
    return html(
      "div",
      { class: branch === active ? "branch active" : "branch" },
      !isAlone && button(heading || words.always, choose, { class: "when", "aria-pressed": String(branch === active) }),
      branch.entries.length
        ? html("ol", {}, branch.entries.map((text, index) => entry(branch, text, index)))
        : html("span", { class: "muted" }, words.empty),
    );
  }

  function screen() {
    const chosen = list.place ? [list.place] : [];
    if (ui.written(list)?.known === false) {
      return { title: list.title, help: words.typedOnly, body: html("pre", {}, ui.written(list).typed), chosen, isList: true };
    }
    followText();
    const ask = (done) => () => ui.go(testScreen(ui, list, done));
    const joins = active.condition ? [words.and, words.or] : [];
    const verbs = [
      list.tests.length && { label: words.condition, act: ask(addBranch) },
      ...joins.map((word) => ({ label: `${word} …`, act: ask((test) => join(word, test)) })),
      (active.condition || active.entries.length) && { label: words.clear, act: clear },
    ];
    return {
      title: list.title,
      help: list.help,
      body: branches.map(row),
      example: ui.written(list) && { text: ui.written(list).typed },
      chosen,
      listed: active.entries.map((text) => list.choices.find((choice) => choice.text === text)?.place),
      verbs: verbs.filter(Boolean),
      options: list.choices.map(({ text, label, place }) => ({ label, place, pressed: active.entries.includes(text), act: () => toggle(text) })),
      isList: true,
    };
  }

  return screen;
}
