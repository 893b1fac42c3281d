// The canvas. It is painted only when something has changed.

import { el } from "viewer/dom.js";
import { Painter } from "./painter.js";
import { Camera } from "./camera.js";
import { FLEET_COLOURS } from "./palette.js";
import { ARRIVAL, Scene, travelled } from "./scene.js";
import { Sea } from "./sea.js";
import { Sprites } from "./sprites.js";

const BLOOM_STAYS = 3;
const TRAIL_ROUNDS = 24;

export class Board {
  camera = new Camera();
  canvas = el("canvas", { role: "img" });
  /** Functions that paint on top, each given a `Painter`. */
  overlays = [];
  #scheduled = false;
  #scene = null;
  #sprites = null;

  constructor(stage) {
    this.stage = stage;
    this.context = this.canvas.getContext("2d", { alpha: false });
    new ResizeObserver(() => this.#resize()).observe(this.canvas);
  }

  load(replay) {
    this.sea = new Sea(replay);
    this.#scene = null;
    this.camera.reset(replay.size);
  }

  /** Paint before the browser shows its next frame, however often this is called. */
  invalidate() {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame(() => this.#scheduled && this.draw());
  }

  draw() {
    this.#scheduled = false;
    const { camera, context, stage } = this;
    const { replay, playhead } = stage;
    const { round, progress } = playhead;
    if (!this.density) return;
    const focus = this.#focus();
    if (focus && stage.following) camera.lookAt(focus.x, focus.y);
    if (this.#scene?.round !== round) this.#scene = new Scene(replay, round);
    if (this.#sprites?.cell !== camera.cell) this.#sprites = new Sprites(camera.cell, this.density);
    const painter = new Painter(context, camera, this.#sprites, this.density);

    const seaRound = progress < ARRIVAL ? round - 1 : round;
    this.sea.draw(context, camera, this.#sprites, seaRound, this.#bloom(seaRound));
    if (stage.selection?.ship != null) this.#drawTrail(painter, stage.selection.ship);
    this.#scene.draw(painter, progress);
    for (const overlay of this.overlays) overlay(painter);
    if (stage.hovered) painter.brackets(stage.hovered.x, stage.hovered.y, "#cfe2ff", 0.6);
    if (focus) painter.brackets(focus.x, focus.y, "#ffffff");
    this.#dimRepeats();
  }

  #resize() {
    const { canvas, camera } = this;
    // More than two pixels for one cost much and show little.
    this.density = Math.min(2, devicePixelRatio);
    this.#sprites = null;
    canvas.width = camera.width = Math.max(1, Math.round(canvas.clientWidth * this.density));
    canvas.height = camera.height = Math.max(1, Math.round(canvas.clientHeight * this.density));
    this.draw();
  }

  /** Where the selection is at this moment. */
  #focus() {
    const { replay, playhead, selection } = this.stage;
    if (selection?.ship == null) return selection;
    const move = replay.move(playhead.round, selection.ship);
    if (!move) return replay.positionOf(playhead.round, selection.ship);
    const way = travelled(playhead.progress);
    return { x: move.ship.x + move.dx * way, y: move.ship.y + move.dy * way };
  }

  #bloom(round) {
    const age = [...Array(BLOOM_STAYS).keys()].find((back) => this.stage.replay.frames[round - back]?.bloom);
    return age === undefined ? null : { round: round - age, strength: 1 - age / BLOOM_STAYS };
  }

  /** Where the ship came from, and dotted, where it will go. */
  #drawTrail(painter, id) {
    const { replay, playhead } = this.stage;
    const steps = (first) =>
      Array.from({ length: TRAIL_ROUNDS }, (_, index) => replay.move(first + index, id))
        .filter((move) => move?.dx || move?.dy)
        .map(({ ship, dx, dy }) => [
          [ship.x, ship.y],
          [ship.x + dx, ship.y + dy],
        ]);
    const colour = FLEET_COLOURS[replay.lives.get(id).fleet];
    painter.lines(steps(playhead.round - TRAIL_ROUNDS), colour, 2, { alpha: 0.75 });
    painter.lines(steps(playhead.round + 1), colour, 2, { dashed: true });
  }

  /** The torus goes on beyond one map's width. What is shown twice is darkened. */
  #dimRepeats() {
    const { width, height, cell, size } = this.camera;
    const [beside, above] = [width, height].map((extent) => Math.max(0, Math.round((extent - cell * size) / 2)));
    const { context } = this;
    context.fillStyle = "#040a26b8";
    for (const left of [0, width - beside]) context.fillRect(left, 0, beside, height);
    for (const top of [0, height - above]) context.fillRect(beside, top, width - 2 * beside, above);
  }
}
