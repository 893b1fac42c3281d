// Small pictures, painted once for each zoom level and then only copied.

import { newCanvas } from "../dom.js";
import { ALARM, BLOOM, FLEET_COLOURS, FLEET_SHAPES, GOLD, HEXAGON, INK, ramp } from "./palette.js";

export const LUMEN_LEVELS = 40;
export const BLOOMING = 64;
export const CARGO_LEVELS = 8;
const SPARKLE = "M0-1Q.1-.1 1 0Q.1 .1 0 1Q-.1 .1-1 0Q-.1-.1 0-1z";
const TURN = 2 * Math.PI;
const MOTE_COLOURS = ramp(
  [[0, 22, 56, 176], [0.3, 32, 100, 236], [0.55, 44, 160, 255], [0.8, 100, 222, 255], [1, 200, 252, 255]],
  LUMEN_LEVELS,
);

function disc(pen, radius) {
  pen.beginPath();
  pen.arc(0, 0, radius, 0, TURN);
}

function halo(pen, radius, stops) {
  pen.fillStyle = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  for (const [position, colour] of stops) pen.fillStyle.addColorStop(position, colour);
  disc(pen, radius);
  pen.fill();
}

/** Paints a shape of this radius. `style` holds its `fill`, its `stroke` and the stroke's `width`. */
function shape(pen, outline, radius, { fill, stroke, width }) {
  const path = new Path2D();
  path.addPath(new Path2D(outline), new DOMMatrix().scale(radius));
  if (stroke) {
    Object.assign(pen, { strokeStyle: stroke, lineWidth: width });
    pen.stroke(path);
  }
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
}

export class Sprites {
  #painted = new Map();

  /** `cell` is a cell's side in pixels. */
  constructor(cell) {
    this.cell = cell;
  }

  /** `paint` gets a pen whose unit is one cell, with (0, 0) in the middle. `span` is in cells too. */
  #sprite(key, span, paint) {
    let canvas = this.#painted.get(key);
    if (!canvas) {
      // An even margin, so that the sprite lies on whole pixels.
      canvas = newCanvas(this.cell + 2 * Math.ceil(((span - 1) * this.cell) / 2));
      const pen = canvas.getContext("2d");
      pen.setTransform(this.cell, 0, 0, this.cell, canvas.width / 2, canvas.width / 2);
      pen.lineJoin = pen.lineCap = "round";
      paint(pen);
      this.#painted.set(key, canvas);
    }
    return canvas;
  }

  /** A cell's Lumen: the more, the larger and whiter. Its `look` is its level, perhaps plus `BLOOMING`. */
  mote(look) {
    const level = look % BLOOMING;
    return this.#sprite(look, 1, (pen) => {
      if (look >= BLOOMING) shape(pen, SPARKLE, 0.38, { fill: `${BLOOM}a0` });
      if (this.cell >= 16) {
        pen.fillStyle = "#7fb0ff0a";
        pen.roundRect(-0.47, -0.47, 0.94, 0.94, 0.14);
        pen.fill();
      }
      if (!level) return;
      const share = level / (LUMEN_LEVELS - 1);
      const colour = (alpha, step = 0) => `rgb(${MOTE_COLOURS[Math.min(LUMEN_LEVELS - 1, level + step)]},${alpha})`;
      const core = 0.1 + 0.46 * share;
      halo(pen, 0.5, [[0, colour(1, 7)], [core, colour(1)], [core + 0.14, colour(0.34 * share)], [1, colour(0)]]);
    });
  }

  /** The hull fills from its middle as the hold does. */
  ship(fleet, cargo, inspired) {
    return this.#sprite(2 * BLOOMING + (cargo * 4 + fleet) * 2 + inspired, 1.5, (pen) => {
      const [outline, colour] = [FLEET_SHAPES[fleet], FLEET_COLOURS[fleet]];
      const line = Math.min(0.16, Math.max(0.075, 1.5 / this.cell));
      // On a large map, ships overlap their cells a little, so that their shapes can still be told.
      const radius = (inspired ? 0.37 : 0.46) * (this.cell < 14 ? 1.12 : 1);
      if (inspired) {
        halo(pen, 0.75, [[0, INK], [0.7, `${INK}dd`], [0.72, `${GOLD}77`], [1, `${GOLD}00`]]);
        disc(pen, 0.55);
        Object.assign(pen, { strokeStyle: GOLD, lineWidth: Math.max(0.07, 1.6 / this.cell) });
        pen.stroke();
      } else shape(pen, outline, radius, { stroke: `${INK}b0`, width: line + 0.2 });
      shape(pen, outline, radius, { fill: INK });
      shape(pen, outline, radius, { stroke: colour, width: line, fill: `${colour}30` });
      if (cargo) shape(pen, outline, radius * (cargo / CARGO_LEVELS) ** 0.75, { fill: colour });
    });
  }

  port(fleet, kind) {
    return this.#sprite(`${kind}${fleet}`, 4, (pen) => {
      const [colour, radius] = [FLEET_COLOURS[fleet], kind === "yard" ? 0.92 : 0.72];
      const line = Math.max(0.07, 1.4 / this.cell);
      halo(pen, radius * 2.1, [[0.3, `${colour}80`], [0.6, `${colour}26`], [1, `${colour}00`]]);
      shape(pen, HEXAGON, radius, { fill: `${INK}e6` });
      shape(pen, HEXAGON, radius, { stroke: colour, width: line });
      if (kind === "yard") shape(pen, HEXAGON, radius * 0.68, { stroke: colour, width: line * 0.7, fill: `${colour}44` });
      shape(pen, FLEET_SHAPES[fleet], 0.24, { fill: colour });
    });
  }

  flash() {
    return this.#sprite("flash", 5, (pen) => {
      halo(pen, 2.5, [[0, "#ffffff"], [0.16, "#ffd9c2ee"], [0.36, `${ALARM}88`], [1, `${ALARM}00`]]);
    });
  }

  wreck() {
    return this.#sprite("wreck", 1.4, (pen) => {
      const cross = "M-1-1L1 1M1-1L-1 1";
      shape(pen, cross, 0.34, { stroke: INK, width: 0.38 });
      shape(pen, cross, 0.34, { stroke: ALARM, width: 0.17 });
    });
  }

  /** On a ship whose order was dropped. */
  warning() {
    return this.#sprite("warning", 1.6, (pen) => {
      pen.translate(0.4, -0.4);
      shape(pen, FLEET_SHAPES[0], 0.27, { stroke: INK, width: 0.1, fill: ALARM });
      shape(pen, "M0-1V.15M0 .95V1", 0.11, { stroke: "#fff", width: 0.07 });
    });
  }

  note(fleet) {
    return this.#sprite(`note${fleet}`, 1.2, (pen) => {
      shape(pen, "M-1-1H1V1H-1z", 0.46, { stroke: `${FLEET_COLOURS[fleet]}88`, width: Math.max(0.03, 1 / this.cell) });
      shape(pen, "M-1-1H.1L-1 .1z", 0.46, { fill: FLEET_COLOURS[fleet] });
    });
  }
}
