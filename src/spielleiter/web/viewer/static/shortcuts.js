// Keyboard shortcuts, and the overlay that lists them.
//
// A shortcut is `{shown, text, keys, when}`: `keys` maps a key's name in lower case to its action, and counts only
// `when()` holds. A later group goes before an earlier one.

import { el } from "./dom.js";
import { iconButton } from "./icons.js";
import { t } from "./messages.js";

const OPENS_LIST = new Set([" ", "enter", "f4"]);
// The keys with which a browser would choose from a closed list.
const CHOOSES = /^(.|arrow.*|page.*|home|end)$/u;
let clickedList = null;

function keepsKey(element, key) {
  if (element.matches("select")) return element.matches(":is(:open)") || (element !== clickedList && OPENS_LIST.has(key));
  if (element.matches("textarea, input:not([type=range], [type=checkbox])")) return true;
  return (key === " " || key === "enter") && element.matches("button, a, summary, [type=checkbox]");
}

/** A control that was used with the mouse gives the keys back, so that Space plays and does not repeat the click. */
function releaseFocusAfterMouse() {
  let byMouse = false;
  addEventListener("pointerdown", () => (byMouse = true), true);
  addEventListener("keydown", () => (byMouse = false), true);
  addEventListener("pointerdown", ({ target }) => {
    clickedList = target.closest("select") ?? target.closest("label")?.control;
  });
  addEventListener("focusout", ({ target }) => target === clickedList && (clickedList = null));
  addEventListener("click", ({ target }) => byMouse && target.closest("button, a, [type=checkbox]")?.blur(), true);
  addEventListener("change", ({ target }) => byMouse && target.matches("select") && target.blur());
}

export class Shortcuts {
  #shortcuts = [];
  #sections = el("div.help-sections");

  constructor() {
    const close = iconButton("close", t("close"), () => this.dialog.close());
    this.dialog = el("dialog.help", { "aria-label": t("help") }, el("header", {}, el("h2", {}, t("help")), close));
    this.dialog.append(this.#sections);
    this.dialog.addEventListener("click", (event) => event.target === this.dialog && this.dialog.close());
    this.button = iconButton("help", `${t("help")} (?)`, () => this.dialog.showModal());
    addEventListener("keydown", (event) => this.#press(event));
    releaseFocusAfterMouse();
  }

  add(title, shortcuts) {
    this.#shortcuts.unshift(...shortcuts);
    this.explain(
      title,
      shortcuts.map(({ shown, text }) => [shown.map((key) => el("kbd", {}, key)), text]),
    );
  }

  /** A section of the overlay, from pairs of a sign and its meaning. */
  explain(title, pairs) {
    const rows = pairs.map(([sign, text]) => [el("dt", {}, sign), el("dd", {}, text)]);
    this.#sections.append(el("section", {}, el("h3", {}, title), el("dl", {}, rows)));
  }

  #press(event) {
    const key = event.key?.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || keepsKey(event.target, key)) return;
    if (event.target.matches("select") && CHOOSES.test(key)) {
      event.preventDefault();
      event.target.blur();
    }
    if (key === "?") return this.dialog.open ? this.dialog.close() : this.dialog.showModal();
    const shortcut = this.#shortcuts.find(({ keys, when }) => Object.hasOwn(keys, key) && (when?.() ?? true));
    if (!shortcut || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    shortcut.keys[key](event);
  }
}
