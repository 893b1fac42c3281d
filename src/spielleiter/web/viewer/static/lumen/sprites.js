// Small pictures, painted once for each zoom level and then only copied.

import { newCanvas } from "../dom.js";
import { BLOOMING, moteImage } from "./motes.js";
import { ALARM, FLEET_COLOURS, FLEET_SHAPES, GOLD, HEXAGON, INK } from "./palette.js";

export const CARGO_LEVELS = 8;
const LARGEST_MOTE = 64;
const TURN = 2 * Math.PI;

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

  /** `cell` is a cell's side in pixels, `density` of which make a CSS pixel. */
  constructor(cell, density) {
    this.cell = cell;
    // From afar, ships and ports overlap their cells, to be told apart. Close up, they leave room for figures.
    this.isFar = cell / density < 14;
    this.isClose = cell / density >= 38;
  }

  /**
   * `paint` gets a pen whose unit is one cell, with (0, 0) in the middle. `span` is in cells too.
   * Sprites that are stamped by the hundred have numbers as keys, which are quicker than texts.
   */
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

  mote(look) {
    return this.#sprite(look, 1, (pen) => {
      const raw = newCanvas(Math.min(this.cell, LARGEST_MOTE));
      raw.getContext("2d").putImageData(moteImage(look, raw.width), 0, 0);
      pen.drawImage(raw, -0.5, -0.5, 1, 1);
    });
  }

  /** It lies on the cell's edge behind a ship that has sailed one step. */
  wake(fleet, right, down) {
    return this.#sprite(-1 - (fleet * 9 + (right + 1) * 3 + down + 1), 1.2, (pen) => {
      pen.rotate(Math.atan2(down, right));
      const fade = pen.createLinearGradient(-0.6, 0, 0.5, 0);
      fade.addColorStop(0, `${FLEET_COLOURS[fleet]}00`);
      fade.addColorStop(1, FLEET_COLOURS[fleet] + (this.isClose ? "88" : "e0"));
      shape(pen, "M-.6-.03L.5-.24V.24L-.6.03z", 1, { fill: fade });
    });
  }

  /** The hull fills from its middle as the hold does. */
  ship(fleet, cargo, inspired) {
    return this.#sprite(2 * BLOOMING + (cargo * 4 + fleet) * 2 + inspired, 1.5, (pen) => {
      const [outline, colour] = [FLEET_SHAPES[fleet], FLEET_COLOURS[fleet]];
      const line = Math.min(0.16, Math.max(this.isClose ? 0.05 : 0.075, 1.5 / this.cell));
      const radius = (inspired ? 0.37 : 0.46) * (this.isFar ? 1.12 : this.isClose ? 0.76 : 1);
      if (inspired) {
        const ring = this.isClose ? 0.44 : 0.55;
        halo(pen, ring / 0.73, [
          [0, INK],
          [0.7, `${INK}dd`],
          [0.72, `${GOLD}77`],
          [1, `${GOLD}00`],
        ]);
        disc(pen, ring);
        Object.assign(pen, { strokeStyle: GOLD, lineWidth: Math.max(line * 0.9, 1.6 / this.cell) });
        pen.stroke();
      } else shape(pen, outline, radius, { stroke: `${INK}b0`, width: line * 2.6 });
      shape(pen, outline, radius, { fill: INK });
      shape(pen, outline, radius, { stroke: colour, width: line, fill: `${colour}30` });
      if (cargo) shape(pen, outline, radius * (cargo / CARGO_LEVELS) ** 0.75, { fill: colour });
    });
  }

  #portRadius(kind) {
    return (kind === "yard" ? 0.92 : 0.76) * (this.isFar ? 1.4 : 1);
  }

  /** A port's outline, which is drawn over the ships, so that a crowd cannot hide it. */
  rim(fleet, kind) {
    return this.#sprite(`rim ${kind}${fleet}`, 3, (pen) => {
      const line = Math.max(0.07, 1.6 / this.cell);
      shape(pen, HEXAGON, this.#portRadius(kind), { stroke: INK, width: 2.4 * line });
      shape(pen, HEXAGON, this.#portRadius(kind), { stroke: FLEET_COLOURS[fleet], width: line });
    });
  }

  port(fleet, kind) {
    return this.#sprite(`${kind}${fleet}`, this.isFar ? 6 : 4, (pen) => {
      const [colour, radius] = [FLEET_COLOURS[fleet], this.#portRadius(kind)];
      const line = Math.max(0.07, 1.4 / this.cell);
      halo(pen, radius * 2.1, [
        [0.3, `${colour}80`],
        [0.6, `${colour}26`],
        [1, `${colour}00`],
      ]);
      shape(pen, HEXAGON, radius, { fill: `${INK}e6` });
      if (kind === "yard")
        shape(pen, HEXAGON, radius * 0.68, { stroke: colour, width: line * 0.7, fill: `${colour}44` });
      shape(pen, FLEET_SHAPES[fleet], 0.24, { fill: colour });
    });
  }

  flash() {
    return this.#sprite("flash", 5, (pen) => {
      halo(pen, 2.5, [
        [0, "#ffffff"],
        [0.16, "#ffd9c2ee"],
        [0.36, `${ALARM}88`],
        [1, `${ALARM}00`],
      ]);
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
