// Ordering on the map. A screen is a function that describes what can be done now:
//   title, help, example, body   what the panel shows
//   verbs                        buttons
//   options                      buttons too; one with a `place` can also be tapped on the map
//   chosen, listed               places to mark
//   elsewhere                    what a tap on any other province does
// Since every option is a button, the keyboard and screen readers reach all that the map does.
import { button, html, provinceOf } from "./dom.js";
import { listScreen } from "./lists.js";
import { BoardMap } from "./map.js";
import { unitScreen } from "./orders.js";
import { overviewScreen } from "./overview.js";

export function start(editor) {
  const ui = new MapEditor(editor);
  return () => ui.draw();
}

class MapEditor {
  // The screens that lead from the overview to the one that shows.
  #screens = [];
  #seat;
  #map;
  #shown;
  #revealed;
  #panel = html("div", { class: "map-panel" });
  lastOrdered;

  constructor(editor) {
    this.editor = editor;
    this.setup = editor.setup;
    this.#seat = editor.seat;
    editor.controls.replaceChildren(this.#panel);
    this.#map = new BoardMap(editor.board, this.setup, { tapped: (place) => this.#tapped(place), home: () => this.#ownPlaces() });
    for (const part of [this.#panel, this.#map.svg]) {
      part.addEventListener("keydown", (event) => event.key === "Escape" && this.#leave());
    }
  }

  get seatSetup() {
    return this.setup.seats[this.editor.seat];
  }

  get seatView() {
    return this.editor.view.seats[this.editor.seat];
  }

  list(kind, province) {
    return this.seatSetup.lists.find((each) => each.kind === kind && each.province === province);
  }

  // What the text holds for a list.
  written({ kind, province }) {
    return this.seatView.lists.find((each) => each.kind === kind && each.province === province);
  }

  go(screen) {
    this.#screens.push(screen);
    this.draw();
  }

  back(screen) {
    this.#screens.length = this.#screens.indexOf(screen) + 1;
    this.draw();
  }

  home() {
    this.back(null);
  }

  give(province, order) {
    this.lastOrdered = province;
    this.editor.edit({ order });
    this.home();
  }

  openList(list) {
    this.#screens = [listScreen(this, list)];
    this.draw();
  }

  // Begins with what can be ordered in a province, for whichever seat that is.
  select(province) {
    const offers = (list) => list.province === province || (!list.province && list.choices.some((each) => each.place && provinceOf(each.place) === province));
    const hasMoves = Object.values(this.setup.seats).some(({ orders }) => Object.keys(orders).length);
    const found = Object.entries(this.setup.seats).find(([, { orders, lists }]) => (hasMoves ? province in orders : lists.some(offers)));
    if (!found) return this.home();
    const [seat, { lists }] = found;
    if (seat !== this.editor.seat) this.editor.chooseSeat(seat);
    if (!hasMoves) return this.openList(lists.find(offers));
    this.#screens = [unitScreen(this, province)];
    this.draw();
  }

  draw() {
    if (this.#seat !== this.editor.seat) [this.#seat, this.#screens] = [this.editor.seat, []];
    const screen = (this.#shown = this.#screens.at(-1)?.() ?? overviewScreen(this));
    const { options = [], verbs = [], example } = screen;
    const { words } = this.setup;
    this.#map.showPieces(this.editor.view.pieces);
    const marked = { ...screen, offered: options.map((option) => option.place).filter(Boolean) };
    this.#map.mark(marked);

    const choice = ({ label, act, pressed }) => button(label, act, { "aria-pressed": pressed?.toString() });
    const leave = screen.isHome
      ? this.editor.canUndo && button(words.undo, () => this.editor.undo())
      : button(screen.isList ? words.done : words.cancel, () => this.#leave(), { class: screen.isList && "primary" });
    const title = html("h2", { tabindex: -1 }, screen.title);
    const parts = [
      html("div", { class: "top" }, title, leave),
      verbs.length && html("div", { class: "verbs" }, verbs.map(choice)),
      example && !screen.isList && exampleOf(example),
      screen.body,
      screen.help && html("p", { class: "muted help" }, screen.help),
      options.length && html("div", { class: "options" }, options.map(choice)),
      example && screen.isList && exampleOf(example),
    ];
    this.#replacePanel(parts.flat().filter(Boolean), title);
    if (this.#revealed !== this.#screens.at(-1)) {
      this.#map.reveal(marked);
      this.#panel.querySelector(".verbs")?.scrollIntoView({ block: "nearest" });
    }
    this.#revealed = this.#screens.at(-1);
  }

  // The focus stays on the button of the same name. On another screen it goes to the title, which is then read out.
  #replacePanel(parts, title) {
    const focused = this.#panel.contains(document.activeElement) && document.activeElement.textContent;
    const isSameScreen = this.#panel.querySelector("h2")?.textContent === title.textContent;
    this.#panel.replaceChildren(...parts);
    if (focused === false) return;
    const same = isSameScreen && [...this.#panel.querySelectorAll("button")].find((each) => each.textContent === focused);
    (same || title).focus({ preventScroll: true });
  }

  #leave() {
    this.#screens.pop();
    this.draw();
  }

  #tapped(place) {
    if (!place) return;
    const { options = [], elsewhere } = this.#shown;
    const inProvince = options.filter((option) => option.place && provinceOf(option.place) === provinceOf(place));
    const onCoast = inProvince.filter((option) => option.place === place && place !== provinceOf(place));
    const fitting = onCoast.length ? onCoast : inProvince;
    if (fitting.length === 1) fitting[0].act();
    else if (fitting.length) this.go(() => ({ title: this.setup.words.which, options: fitting }));
    else elsewhere?.(provinceOf(place));
  }

  #ownPlaces() {
    const { lists = [], centres = [] } = this.setup.seats[this.editor.ownSeat] ?? {};
    const own = Object.values(this.setup.units).filter((unit) => unit.power === this.editor.ownSeat);
    const places = [...own, ...lists].map((each) => each.place).filter(Boolean);
    return places.length ? places : centres;
  }
}

function exampleOf({ text, meaning }) {
  return html("p", { class: "example" }, html("code", {}, text), meaning && html("span", {}, meaning));
}
