// The Lumen viewer as a whole: it lays out the parts, and knows what is selected. The window builds on it.

import { el, fill } from "viewer/dom.js";
import { iconButton } from "viewer/icons.js";
import { t } from "viewer/messages.js";
import { chip, pageHeader, profileTitle, toast } from "viewer/components.js";
import { Playhead } from "viewer/playhead.js";
import { Shortcuts } from "viewer/shortcuts.js";
import { Tabs } from "viewer/tabs.js";
import { transport } from "viewer/transport.js";
import { Board } from "./board.js";
import { chartsPanel, timelineMarks } from "./charts.js";
import { eventsPanel, remarksPanel } from "./events.js";
import { hasDroppedOrders, hasWrecks } from "./replay.js";
import { finalRanks, fleetsPanel, plainName } from "./fleets.js";
import { addHelp, zoomIn, zoomOut } from "./help.js";
import { inspector, tooltip } from "./inspector.js";
import { say } from "./messages.js";
import { attachPointer } from "./pointer.js";

const SPEEDS = [1, 2, 4, 8, 15, 30, 60, 120];
const PANEL_MILLISECONDS = 100;

/** Events: "load" after a new replay, and "select". */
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

  /** `buttons` stand in the page header. Call `load` once everything is added. */
  constructor(replay, { buttons = [], nameOf = plainName } = {}) {
    super();
    this.replay = replay;
    this.playhead = new Playhead(replay, SPEEDS, 8);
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
    const nextCollision = iconButton("burst", `${say("nextCollision")} (C)`, () => this.jumpToCollision(1));
    this.aside = el("div.right", {}, this.tabs.element);
    const app = el(
      "div.app.three-columns",
      {},
      pageHeader(this.replay.title, this.#chips, buttons, this.shortcuts.button),
      el("main.board", {}, this.board.canvas, ranks.element, tooltip.element),
      transport(this.playhead, marks.element, [nextCollision, zooming]),
      el("div.sides", {}, el("div.left", {}, fleets.element, inspector.element), this.aside),
    );
    document.body.append(app, this.shortcuts.dialog);
  }

  /** Shows a replay at this round. */
  load(replay, round) {
    Object.assign(this, { replay, selection: null, hovered: null, following: false });
    const unfinished = !replay.isOver && !replay.isLive && chip(t("unfinished"));
    fill(
      this.#chips,
      chip(profileTitle(replay.profile)),
      chip(`${replay.size} × ${replay.size}`),
      chip(`${t("seed")} ${replay.seed}`),
      unfinished,
    );
    for (const part of [this.board, this.charts, this.parts.fleets]) part.load(replay);
    this.playhead.load(replay, round);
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
    const ship = this.replay.shipAt(this.playhead.round, cell.x, cell.y);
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
    this.board.camera.reset(this.replay.size);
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
    const { x, y } = target.ship == null ? target : this.replay.positionOf(round, target.ship);
    if (this.board.camera.zoom > 1) this.board.camera.lookAt(x, y);
    this.select(target);
  }

  get isAtFate() {
    return this.playhead.round === (this.replay.lives.get(this.selection.ship).ended ?? this.replay.last);
  }

  /** To the round in which the selected ship ends, and from there back to its launch. */
  jumpToFate() {
    const life = this.replay.lives.get(this.selection?.ship);
    if (life) this.show(this.isAtFate ? life.born : (life.ended ?? this.replay.last), this.selection);
  }

  jumpToCollision(direction) {
    const round = this.replay.find(this.playhead.round, direction, hasWrecks);
    if (round === null) return toast(say("noCollision"));
    const [{ x, y }] = this.replay.frames[round].wrecks;
    this.show(round, { x, y });
  }

  jumpToDropped(direction) {
    const round = this.replay.find(this.playhead.round, direction, hasDroppedOrders);
    if (round === null) return toast(say("noDropped"));
    const move = this.replay.moves(round).find(({ fault }) => fault);
    this.show(round, move && { ship: move.ship.id });
    this.tabs.open(this.events);
  }
}
