// Small pictures, painted once for each zoom level and then only copied.

import { newCanvas } from "viewer/dom.js";
import { BLOOMING, dotImage } from "./dots.js";
import { ALARM, FLEET_COLOURS, FLEET_SHAPES, GOLD, HEXAGON, INK } from "./palette.js";

export const CARGO_LEVELS = 8;
const LARGEST_DOT = 64;
const TURN = 2 * Math.PI;

function disc(context, radius) {
  context.beginPath();
  context.arc(0, 0, radius, 0, TURN);
}

function halo(context, radius, stops) {
  context.fillStyle = context.createRadialGradient(0, 0, 0, 0, 0, radius);
  for (const [position, colour] of stops) context.fillStyle.addColorStop(position, colour);
  disc(context, radius);
  context.fill();
}

/** Paints a shape of this radius. `style` holds its `fill`, its `stroke` and the stroke's `width`. */
function shape(context, outline, radius, { fill, stroke, width }) {
  const path = new Path2D();
  path.addPath(new Path2D(outline), new DOMMatrix().scale(radius));
  if (stroke) {
    Object.assign(context, { strokeStyle: stroke, lineWidth: width });
    context.stroke(path);
  }
  if (fill) {
    context.fillStyle = fill;
    context.fill(path);
  }
}

export class Sprites {
  #painted = new Map();

  /** `cell` is a cell's side in pixels, `density` of which make a CSS pixel. */
  constructor(cell, density) {
    this.cell = cell;
    // From afar, ships and ports overlap their cells, to be told apart. Close up, they leave room for figures.
    this.isFar = cell / density < 14;
    this.isClose = cell / density >= 38;
  }

  /**
   * `paint` gets a context whose unit is one cell, with (0, 0) in the middle. `span` is in cells too.
   * Sprites that are stamped by the hundred have numbers as keys, which are quicker than texts.
   */
  #sprite(key, span, paint) {
    let canvas = this.#painted.get(key);
    if (!canvas) {
      // An even margin, so that the sprite lies on whole pixels.
      canvas = newCanvas(this.cell + 2 * Math.ceil(((span - 1) * this.cell) / 2));
      const context = canvas.getContext("2d");
      context.setTransform(this.cell, 0, 0, this.cell, canvas.width / 2, canvas.width / 2);
      context.lineJoin = context.lineCap = "round";
      paint(context);
      this.#painted.set(key, canvas);
    }
    return canvas;
  }

  dot(appearance) {
    return this.#sprite(appearance, 1, (context) => {
      const raw = newCanvas(Math.min(this.cell, LARGEST_DOT));
      raw.getContext("2d").putImageData(dotImage(appearance, raw.width), 0, 0);
      context.drawImage(raw, -0.5, -0.5, 1, 1);
    });
  }

  /** It lies on the cell's edge behind a ship that has sailed one step. */
  wake(fleet, right, down) {
    return this.#sprite(-1 - (fleet * 9 + (right + 1) * 3 + down + 1), 1.2, (context) => {
      context.rotate(Math.atan2(down, right));
      const fade = context.createLinearGradient(-0.6, 0, 0.5, 0);
      fade.addColorStop(0, `${FLEET_COLOURS[fleet]}00`);
      fade.addColorStop(1, FLEET_COLOURS[fleet] + (this.isClose ? "88" : "e0"));
      shape(context, "M-.6-.03L.5-.24V.24L-.6.03z", 1, { fill: fade });
    });
  }

  /** The hull fills from its middle as the hold does. */
  ship(fleet, cargo, inspired) {
    return this.#sprite(2 * BLOOMING + (cargo * 4 + fleet) * 2 + inspired, 1.5, (context) => {
      const [outline, colour] = [FLEET_SHAPES[fleet], FLEET_COLOURS[fleet]];
      const line = Math.min(0.16, Math.max(this.isClose ? 0.05 : 0.075, 1.5 / this.cell));
      const radius = (inspired ? 0.37 : 0.46) * (this.isFar ? 1.12 : this.isClose ? 0.76 : 1);
      if (inspired) {
        const ring = this.isClose ? 0.44 : 0.55;
        halo(context, ring / 0.73, [
          [0, INK],
          [0.7, `${INK}dd`],
          [0.72, `${GOLD}77`],
          [1, `${GOLD}00`],
        ]);
        disc(context, ring);
        Object.assign(context, { strokeStyle: GOLD, lineWidth: Math.max(line * 0.9, 1.6 / this.cell) });
        context.stroke();
      } else shape(context, outline, radius, { stroke: `${INK}b0`, width: line * 2.6 });
      shape(context, outline, radius, { fill: INK });
      shape(context, outline, radius, { stroke: colour, width: line, fill: `${colour}30` });
      if (cargo) shape(context, outline, radius * (cargo / CARGO_LEVELS) ** 0.75, { fill: colour });
    });
  }

  #portRadius(kind) {
    return (kind === "yard" ? 0.92 : 0.76) * (this.isFar ? 1.4 : 1);
  }

  /** A port's outline, which is drawn over the ships, so that a crowd cannot hide it. */
  rim(fleet, kind) {
    return this.#sprite(`rim ${kind}${fleet}`, 3, (context) => {
      const line = Math.max(0.07, 1.6 / this.cell);
      shape(context, HEXAGON, this.#portRadius(kind), { stroke: INK, width: 2.4 * line });
      shape(context, HEXAGON, this.#portRadius(kind), { stroke: FLEET_COLOURS[fleet], width: line });
    });
  }

  port(fleet, kind) {
    return this.#sprite(`${kind}${fleet}`, this.isFar ? 6 : 4, (context) => {
      const [colour, radius] = [FLEET_COLOURS[fleet], this.#portRadius(kind)];
      const line = Math.max(0.07, 1.4 / this.cell);
      halo(context, radius * 2.1, [
        [0.3, `${colour}80`],
        [0.6, `${colour}26`],
        [1, `${colour}00`],
      ]);
      shape(context, HEXAGON, radius, { fill: `${INK}e6` });
      if (kind === "yard")
        shape(context, HEXAGON, radius * 0.68, { stroke: colour, width: line * 0.7, fill: `${colour}44` });
      shape(context, FLEET_SHAPES[fleet], 0.24, { fill: colour });
    });
  }

  flash() {
    return this.#sprite("flash", 5, (context) => {
      halo(context, 2.5, [
        [0, "#ffffff"],
        [0.16, "#ffd9c2ee"],
        [0.36, `${ALARM}88`],
        [1, `${ALARM}00`],
      ]);
    });
  }

  wreck() {
    return this.#sprite("wreck", 1.4, (context) => {
      const cross = "M-1-1L1 1M1-1L-1 1";
      shape(context, cross, 0.34, { stroke: INK, width: 0.38 });
      shape(context, cross, 0.34, { stroke: ALARM, width: 0.17 });
    });
  }

  /** On a ship whose order was dropped. */
  warning() {
    return this.#sprite("warning", 1.6, (context) => {
      context.translate(0.4, -0.4);
      shape(context, FLEET_SHAPES[0], 0.27, { stroke: INK, width: 0.1, fill: ALARM });
      shape(context, "M0-1V.15M0 .95V1", 0.11, { stroke: "#fff", width: 0.07 });
    });
  }

  note(fleet) {
    return this.#sprite(`note${fleet}`, 1.2, (context) => {
      const style = { stroke: `${FLEET_COLOURS[fleet]}88`, width: Math.max(0.03, 1 / this.cell) };
      shape(context, "M-1-1H1V1H-1z", 0.46, style);
      shape(context, "M-1-1H.1L-1 .1z", 0.46, { fill: FLEET_COLOURS[fleet] });
    });
  }
}
