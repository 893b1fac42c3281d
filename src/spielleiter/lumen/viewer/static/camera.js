// Which part of the torus the canvas shows. Places are in cells, with whole numbers in the cells' middles.

import { clamp } from "viewer/dom.js";
import { wrap } from "./replay.js";

const FEWEST_CELLS = 7;

export class Camera {
  width = 1;
  height = 1;

  reset(size) {
    this.size = size;
    this.x = this.y = (size - 1) / 2;
    this.zoom = 1;
  }

  /** A cell's side. Whole pixels keep the sprites sharp. */
  get cell() {
    return Math.max(2, Math.floor((Math.min(this.width, this.height) / this.size) * this.zoom));
  }

  /** The pixel at which the map's left edge lies. */
  get left() {
    return Math.round(this.width / 2 - (this.x + 0.5) * this.cell);
  }

  get top() {
    return Math.round(this.height / 2 - (this.y + 0.5) * this.cell);
  }

  lookAt(x, y) {
    this.x = wrap(x, this.size);
    this.y = wrap(y, this.size);
  }

  pan(right, down) {
    this.lookAt(this.x + right / this.cell, this.y + down / this.cell);
  }

  /** What lies under the pixel stays there. */
  zoomBy(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(x - this.width / 2, y - this.height / 2);
    this.zoom = clamp(this.zoom * factor, 1, this.size / FEWEST_CELLS);
    this.pan(this.width / 2 - x, this.height / 2 - y);
  }

  cellAt(x, y) {
    const along = (pixel, edge) => wrap(Math.floor((pixel - edge) / this.cell), this.size);
    return { x: along(x, this.left), y: along(y, this.top) };
  }

  cellsInView() {
    const first = this.cellAt(0, 0);
    const along = (start, extent) =>
      Array.from(
        { length: Math.min(this.size, Math.ceil(extent / this.cell) + 1) },
        (_, step) => (start + step) % this.size,
      );
    const columns = along(first.x, this.width);
    return along(first.y, this.height).flatMap((y) => columns.map((x) => ({ x, y })));
  }

  /** A function that calls `draw(x, y)` with the middle of each copy of a place within `reach` pixels of the canvas. */
  projection() {
    const { cell, left, top, width, height } = this;
    const period = cell * this.size;
    return (x, y, reach, draw) => {
      const firstX = wrap(left + (x + 0.5) * cell + reach, period) - reach;
      const firstY = wrap(top + (y + 0.5) * cell + reach, period) - reach;
      for (let row = firstY; row < height + reach; row += period) {
        for (let column = firstX; column < width + reach; column += period) draw(column, row);
      }
    };
  }
}
