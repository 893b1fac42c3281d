// The sea: a soft glow from whole regions, and on it a mote for each cell.

import { newCanvas } from "../dom.js";
import { wrap } from "./film.js";
import { ramp } from "./palette.js";
import { BLOOMING, LUMEN_LEVELS } from "./sprites.js";

const WATER = ramp([[0, 4, 11, 56], [0.25, 7, 24, 104], [0.5, 10, 50, 168], [0.75, 16, 96, 214], [1, 50, 160, 240]], 256);
const BLOOM_TINT = [0, 30, 12];
// Up to this side in pixels, the whole map's motes are kept as one picture, in which only changed cells are repainted.
const LARGEST_TILE = 1800;

export class Sea {
  #shown = {};
  #tile = null;

  constructor(film) {
    this.film = film;
    // What counts as a rich cell. A wreck's heap may lie above it.
    this.peak = Math.max(1, ...film.frames[0].cells);
    this.looks = new Uint8Array(film.size ** 2);
    // A rim of wrapped cells lets the glow blend across the edges.
    this.glow = newCanvas(film.size + 2);
    this.layer = newCanvas(1);
  }

  /** `bloom` is `{round, strength}`, or null. The picture is kept until the cells or the camera change. */
  draw(pen, camera, sprites, round, bloom) {
    const { cell, left, top, width, height } = camera;
    const [cells, view] = [`${round} ${bloom?.strength}`, [cell, left, top, width, height].join()];
    if (cells !== this.#shown.cells) this.#readCells(round, bloom);
    if (cells !== this.#shown.cells || view !== this.#shown.view) this.#paintLayer(camera, sprites);
    this.#shown = { cells, view };
    pen.drawImage(this.layer, 0, 0);
  }

  #readCells(round, bloom) {
    const [{ size, frames }, { peak }] = [this.film, this];
    const levels = new Uint8Array(size ** 2);
    frames[round].cells.forEach((amount, index) => {
      levels[index] = Math.min(LUMEN_LEVELS - 1, Math.ceil((LUMEN_LEVELS - 3) * (amount / peak) ** 0.62));
    });
    const [grown, earlier] = bloom ? [frames[bloom.round].cells, frames[bloom.round - 1].cells] : [];
    this.looks = bloom ? levels.map((level, index) => level + BLOOMING * (grown[index] > earlier[index])) : levels;
    const image = new ImageData(size + 2, size + 2);
    for (let y = -1, pixel = 0; y <= size; y++) {
      const [above, row, below] = [y - 1, y, y + 1].map((line) => wrap(line, size) * size);
      for (let x = -1; x <= size; x++, pixel += 4) {
        const west = wrap(x - 1, size);
        const middle = wrap(x, size);
        const east = wrap(x + 1, size);
        const sides = levels[above + middle] + levels[below + middle] + levels[row + west] + levels[row + east];
        const corners = levels[above + west] + levels[above + east] + levels[below + west] + levels[below + east];
        const colour = WATER[Math.round((255 * (4 * levels[row + middle] + 2 * sides + corners)) / (16 * LUMEN_LEVELS))];
        const tint = this.looks[row + middle] >= BLOOMING ? bloom.strength : 0;
        for (let channel = 0; channel < 3; channel++) image.data[pixel + channel] = colour[channel] + tint * BLOOM_TINT[channel];
        image.data[pixel + 3] = 255;
      }
    }
    this.glow.getContext("2d").putImageData(image, 0, 0);
  }

  #paintLayer(camera, sprites) {
    const { cell, size, width, height } = camera;
    if (this.layer.width !== width || this.layer.height !== height) Object.assign(this.layer, { width, height });
    const pen = this.layer.getContext("2d", { alpha: false });
    const [period, project] = [cell * size, camera.projection()];
    const tile = period <= LARGEST_TILE && this.#currentTile(sprites);
    project((size - 1) / 2, (size - 1) / 2, period / 2, (x, y) => {
      const [left, top] = [x - period / 2, y - period / 2];
      pen.drawImage(this.glow, 1, 1, size, size, left, top, period, period);
      if (tile) pen.drawImage(tile, left, top);
    });
    if (tile) return;
    this.looks.forEach((look, index) => {
      const paint = (x, y) => pen.drawImage(sprites.mote(look), x - cell / 2, y - cell / 2);
      project(index % size, Math.floor(index / size), cell / 2, paint);
    });
  }

  #currentTile(sprites) {
    const [{ cell }, { size }] = [sprites, this.film];
    if (this.#tile?.cell !== cell) {
      this.#tile = { cell, canvas: newCanvas(cell * size), looks: new Int8Array(size ** 2).fill(-1) };
    }
    const { canvas, looks } = this.#tile;
    const pen = canvas.getContext("2d");
    this.looks.forEach((look, index) => {
      if (looks[index] === look) return;
      const [x, y] = [(index % size) * cell, Math.floor(index / size) * cell];
      if (looks[index] >= 0) pen.clearRect(x, y, cell, cell);
      pen.drawImage(sprites.mote(look), x, y);
      looks[index] = look;
    });
    return canvas;
  }
}
