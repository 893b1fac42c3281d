// The sea: a soft glow from whole regions, and on it a dot for each cell.

import { newCanvas } from "viewer/dom.js";
import { wrap } from "./replay.js";
import { BLOOMING, LUMEN_LEVELS, dotImage } from "./dots.js";
import { ramp } from "./palette.js";

const WATER = ramp(
  [
    [0, 4, 11, 56],
    [0.25, 7, 24, 104],
    [0.5, 10, 50, 168],
    [0.75, 16, 96, 214],
    [1, 50, 160, 240],
  ],
  256,
);
// A cell's level by its thousandths of the richest cell. Small amounts are set further apart, since most are small.
const LEVELS = Uint8Array.from({ length: 1100 }, (_, share) => Math.ceil((LUMEN_LEVELS - 4) * (share / 1000) ** 0.62));
const BLOOM_TINT = [0, 20, 18];
// The largest side of a `Tile`, in pixels. Zoomed in further, so few cells are in view that each is drawn by itself.
const LARGEST_TILE = 1800;

/** The dots of the whole map as one picture, in which only changed cells are painted again. */
class Tile {
  #dots = [];

  constructor(size, cell) {
    Object.assign(this, { size, cell, canvas: newCanvas(size * cell), image: new ImageData(size * cell, size * cell) });
    this.pixels = new Uint32Array(this.image.data.buffer);
    this.appearances = new Int8Array(size ** 2).fill(-1);
  }

  showing(appearances) {
    const { size, cell, pixels } = this;
    let changed = false;
    for (let index = 0; index < appearances.length; index++) {
      const appearance = appearances[index];
      if (this.appearances[index] === appearance) continue;
      this.appearances[index] = appearance;
      changed = true;
      const dot = (this.#dots[appearance] ??= new Uint32Array(dotImage(appearance, cell).data.buffer));
      let to = (Math.floor(index / size) * size * cell + (index % size)) * cell;
      for (let from = 0; from < dot.length; to += (size - 1) * cell) {
        for (let column = 0; column < cell; column++) pixels[to++] = dot[from++];
      }
    }
    if (changed) this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

export class Sea {
  #shown = {};
  #tile = null;

  constructor(replay) {
    this.replay = replay;
    // What counts as a rich cell. A wreck's heap may lie above it.
    this.peak = Math.max(1, ...replay.frames[0].cells);
    this.appearances = new Uint8Array(replay.size ** 2);
    // A rim of wrapped cells lets the glow blend across the edges.
    this.glow = newCanvas(replay.size + 2);
    this.layer = newCanvas(1);
  }

  /** `bloom` is `{round, strength}`, or null. The picture is kept until the cells or the camera change. */
  draw(context, camera, sprites, round, bloom) {
    const { cell, left, top, width, height } = camera;
    const [cells, view] = [`${round} ${bloom?.strength}`, [cell, left, top, width, height].join()];
    if (cells !== this.#shown.cells) this.#readCells(round, bloom);
    if (cells !== this.#shown.cells || view !== this.#shown.view) this.#paintLayer(camera, sprites);
    this.#shown = { cells, view };
    context.drawImage(this.layer, 0, 0);
  }

  #readCells(round, bloom) {
    const [{ size, frames }, { peak }] = [this.replay, this];
    const levels = new Uint8Array(size ** 2);
    frames[round].cells.forEach((amount, index) => {
      levels[index] = LEVELS[Math.min(LEVELS.length - 1, Math.ceil((amount / peak) * 1000))];
    });
    const [grown, earlier] = bloom ? [frames[bloom.round].cells, frames[bloom.round - 1].cells] : [];
    this.appearances = bloom
      ? levels.map((level, index) => level + BLOOMING * (grown[index] > earlier[index]))
      : levels;
    const image = new ImageData(size + 2, size + 2);
    for (let y = -1, pixel = 0; y <= size; y++) {
      const [above, row, below] = [y - 1, y, y + 1].map((line) => wrap(line, size) * size);
      for (let x = -1; x <= size; x++, pixel += 4) {
        const west = wrap(x - 1, size);
        const middle = wrap(x, size);
        const east = wrap(x + 1, size);
        const sides = levels[above + middle] + levels[below + middle] + levels[row + west] + levels[row + east];
        const corners = levels[above + west] + levels[above + east] + levels[below + west] + levels[below + east];
        const colour =
          WATER[Math.round((255 * (4 * levels[row + middle] + 2 * sides + corners)) / (16 * LUMEN_LEVELS))];
        const tint = this.appearances[row + middle] >= BLOOMING ? bloom.strength : 0;
        for (let channel = 0; channel < 3; channel++)
          image.data[pixel + channel] = colour[channel] + tint * BLOOM_TINT[channel];
        image.data[pixel + 3] = 255;
      }
    }
    this.glow.getContext("2d").putImageData(image, 0, 0);
  }

  #paintLayer(camera, sprites) {
    const { cell, size, width, height } = camera;
    if (this.layer.width !== width || this.layer.height !== height) Object.assign(this.layer, { width, height });
    const context = this.layer.getContext("2d", { alpha: false });
    const [period, project] = [cell * size, camera.projection()];
    const tile = period <= LARGEST_TILE && this.#currentTile(cell);
    project((size - 1) / 2, (size - 1) / 2, period / 2, (x, y) => {
      const [left, top] = [x - period / 2, y - period / 2];
      context.drawImage(this.glow, 1, 1, size, size, left, top, period, period);
      if (tile) context.drawImage(tile, left, top);
    });
    if (tile) return;
    for (const { x, y } of camera.cellsInView()) {
      const dot = sprites.dot(this.appearances[y * size + x]);
      project(x, y, cell / 2, (column, row) => context.drawImage(dot, column - cell / 2, row - cell / 2));
    }
  }

  #currentTile(cell) {
    if (this.#tile?.cell !== cell) this.#tile = new Tile(this.replay.size, cell);
    return this.#tile.showing(this.appearances);
  }
}
