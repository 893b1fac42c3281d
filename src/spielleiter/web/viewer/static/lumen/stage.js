// The Lumen viewer as a whole: it lays out the parts, and knows what is selected. The window builds on it.

import { el, fill } from "../dom.js";
import { iconButton } from "../icons.js";
import { t } from "../messages.js";
import { chip, masthead, profileTitle, toast } from "../parts.js";
import { Playhead } from "../playhead.js";
import { Shortcuts } from "../shortcuts.js";
import { Tabs } from "../tabs.js";
import { transport } from "../transport.js";
import { Board } from "./board.js";
import { chartsPanel, timelineMarks } from "./charts.js";
import { eventsPanel, remarksPanel } from "./events.js";
import { hasDroppedOrders, hasWrecks } from "./film.js";
import { finalRanks, fleetsPanel, plainName } from "./fleets.js";
import { addHelp, zoomIn, zoomOut } from "./help.js";
import { inspector, tooltip } from "./inspector.js";
import { say } from "./messages.js";
import { attachPointer } from "./pointer.js";

const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120];
const PANEL_MILLISECONDS = 100;

/** Events: "load" after a new film, and "select". */
export class Stage extends EventTarget {
  /** `{ship}`, `{x, y}` or null. */
  selection = null;
  hovered = null;
  following = false;
  /** Gets each click on a cell first, and tells whether it has used it. */
  takesClick = () => false;
  tabs = new Tabs();
  shortcuts = new Shortcuts();
  #chips = el("div.chips");
  #refreshed = 0;
  #refreshing = null;

  /** `buttons` stand in the masthead. Call `load` once everything is added. */
  constructor(film, { buttons = [], nameOf = plainName } = {}) {
    super();
    this.film = film;
    this.playhead = new Playhead(film, SPEEDS, 8);
    this.board = new Board(this);
    this.board.canvas.ariaLabel = say("sea");
    this.parts = {
      fleets: fleetsPanel(this, nameOf),
      inspector: inspector(this),
      tooltip: tooltip(this),
      ranks: finalRanks(this),
      marks: timelineMarks(this),
    };
    this.charts = chartsPanel(this);
    this.events = eventsPanel(this);
    this.tabs.add(say("charts"), this.charts);
    this.tabs.add(say("events"), this.events);
    this.tabs.add(t("log"), remarksPanel(this));
    this.#layOut(buttons);
    attachPointer(this);
    addHelp(this);
    this.playhead.on("time", () => this.board.draw());
    this.playhead.on("round", () => this.#roundChanged());
    this.playhead.on("state", () => this.parts.marks.refresh());
  }

  #layOut(buttons) {
    const { fleets, inspector, tooltip, ranks, marks } = this.parts;
    const zooming = el(
      "div.zooming",
      {},
      iconButton("plus", `${say("zoomIn")} (+)`, zoomIn(this)),
      iconButton("minus", `${say("zoomOut")} (−)`, zoomOut(this)),
      iconButton("fit", `${say("fit")} (0)`, () => this.fit()),
    );
    const nextCollision = iconButton("wreck", `${say("nextCollision")} (C)`, () => this.jumpToCollision(1));
    this.aside = el("div.right", {}, this.tabs.element);
    const app = el(
      "div.app.lumen",
      {},
      masthead(this.film.title, this.#chips, buttons, this.shortcuts.button),
      el("main.board", {}, this.board.canvas, ranks.element, tooltip.element),
      transport(this.playhead, marks.element, [nextCollision, zooming]),
      el("div.sides", {}, el("div.left", {}, fleets.element, inspector.element), this.aside),
    );
    document.body.append(app, this.shortcuts.dialog);
  }

  /** Shows a film at this round. */
  load(film, round) {
    Object.assign(this, { film, selection: null, hovered: null, following: false });
    const unfinished = !film.isOver && !film.isLive && chip(t("unfinished"));
    fill(
      this.#chips,
      chip(profileTitle(film.profile)),
      chip(`${film.size} × ${film.size}`),
      chip(`${t("seed")} ${film.seed}`),
      unfinished,
    );
    for (const part of [this.board, this.charts, this.parts.fleets]) part.load(film);
    this.playhead.load(film, round);
    this.dispatchEvent(new Event("load"));
  }

  /** Nobody reads figures that change in every frame, so in quick play the panels skip rounds. */
  #roundChanged() {
    const wait = this.playhead.playing ? this.#refreshed + PANEL_MILLISECONDS - performance.now() : 0;
    clearTimeout(this.#refreshing);
    if (wait > 0) this.#refreshing = setTimeout(() => this.#refresh(), wait);
    else this.#refresh();
  }

  #refresh() {
    this.#refreshed = performance.now();
    for (const part of [...Object.values(this.parts), this.tabs]) part.refresh();
  }

  select(selection) {
    this.selection = selection;
    if (selection?.ship == null) this.following = false;
    this.parts.inspector.refresh();
    this.board.invalidate();
    this.dispatchEvent(new Event("select"));
  }

  click(cell, event) {
    if (this.takesClick(cell, event)) return;
    const ship = this.film.shipAt(this.playhead.round, cell.x, cell.y);
    this.select(ship ? { ship: ship.id } : cell);
  }

  hover(cell, pointer) {
    if (cell?.x !== this.hovered?.x || cell?.y !== this.hovered?.y) this.board.invalidate();
    this.hovered = cell && { ...cell, pointer };
    this.parts.tooltip.refresh();
  }

  pan(right, down) {
    this.#stopFollowing();
    this.board.camera.pan(right, down);
    this.board.invalidate();
  }

  zoom(factor, pixel) {
    this.board.camera.zoomBy(factor, pixel?.x, pixel?.y);
    this.board.invalidate();
  }

  fit() {
    this.#stopFollowing();
    this.board.camera.reset(this.film.size);
    this.board.invalidate();
  }

  #stopFollowing() {
    if (this.following) this.toggleFollowing();
  }

  toggleFollowing() {
    this.following = !this.following;
    this.select(this.selection);
  }

  /** Stops at a round and selects something there, bringing it into view. */
  show(round, target) {
    this.playhead.stopAt(round);
    if (!target) return;
    const { x, y } = target.ship == null ? target : this.film.whereabouts(round, target.ship);
    if (this.board.camera.zoom > 1) this.board.camera.lookAt(x, y);
    this.select(target);
  }

  get isAtFate() {
    return this.playhead.round === (this.film.lives.get(this.selection.ship).ended ?? this.film.last);
  }

  /** To the round in which the selected ship ends, and from there back to its launch. */
  jumpToFate() {
    const life = this.film.lives.get(this.selection?.ship);
    if (life) this.show(this.isAtFate ? life.born : (life.ended ?? this.film.last), this.selection);
  }

  jumpToCollision(direction) {
    const round = this.film.find(this.playhead.round, direction, hasWrecks);
    if (round === null) return toast(say("noCollision"));
    const [{ x, y }] = this.film.frames[round].wrecks;
    this.show(round, { x, y });
  }

  jumpToDropped(direction) {
    const round = this.film.find(this.playhead.round, direction, hasDroppedOrders);
    if (round === null) return toast(say("noDropped"));
    const move = this.film.moves(round).find(({ fault }) => fault);
    this.show(round, move && { ship: move.ship.id });
    this.tabs.open(this.events);
  }
}
