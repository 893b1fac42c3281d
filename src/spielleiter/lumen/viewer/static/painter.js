// Drawing at places on the torus. Every call paints each copy of the place that can be seen.

import { INK } from "./palette.js";

export class Painter {
  /** `density` is the number of canvas pixels in a CSS pixel. */
  constructor(context, camera, sprites, density) {
    Object.assign(this, { context, camera, sprites, density, cell: camera.cell, project: camera.projection() });
  }

  stamp(sprite, x, y, alpha = 1, scale = 1) {
    const { context } = this;
    const side = sprite.width * scale;
    if (alpha < 1) context.globalAlpha = alpha;
    this.project(x, y, side / 2, (column, row) => {
      context.drawImage(sprite, Math.round(column - side / 2), Math.round(row - side / 2), side, side);
    });
    if (alpha < 1) context.globalAlpha = 1;
  }

  /** Strokes lines, each a list of `[x, y]`. `width` is in CSS pixels. */
  lines(lines, colour, width, { alpha = 1, dashed = false } = {}) {
    const { context, cell } = this;
    context.beginPath();
    for (const points of lines) {
      const [[startX, startY]] = points;
      const reach = Math.max(...points.map(([x, y]) => Math.max(Math.abs(x - startX), Math.abs(y - startY))));
      this.project(startX, startY, (reach + 1) * cell, (column, row) => {
        context.moveTo(column, row);
        for (const [x, y] of points.slice(1)) context.lineTo(column + (x - startX) * cell, row + (y - startY) * cell);
      });
    }
    context.setLineDash(dashed ? [width * this.density, 3 * width * this.density] : []);
    this.#stroke(colour, width, alpha);
    context.setLineDash([]);
  }

  ring(x, y, radius, colour, width, alpha) {
    this.project(x, y, radius * this.cell, (column, row) => {
      this.context.beginPath();
      this.context.arc(column, row, radius * this.cell, 0, 2 * Math.PI);
      this.#stroke(colour, width, alpha);
    });
  }

  /** From a cell to the one that lies a step away. */
  arrow(x, y, [right, down], colour) {
    const at = (along, across) => [x + right * along - down * across, y + down * along + right * across];
    const lines = [
      [at(0.45, 0), at(1.1, 0)],
      [at(0.8, -0.28), at(1.1, 0), at(0.8, 0.28)],
    ];
    this.lines(lines, INK, 5.5);
    this.lines(lines, colour, 2.5);
  }

  /** Four corners around a place. */
  brackets(x, y, colour, alpha = 1) {
    const radius = Math.max(0.58, (9 * this.density) / this.cell);
    const corner = ([right, down]) =>
      [
        [0.5, 1],
        [1, 1],
        [1, 0.5],
      ].map(([along, across]) => [x + right * along * radius, y + down * across * radius]);
    const corners = [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(corner);
    this.lines(corners, INK, 4, { alpha: alpha * 0.7 });
    this.lines(corners, colour, 1.8, { alpha });
  }

  /** Sets the font for `label`; `size` is in CSS pixels. */
  font(size) {
    const font = `${size * this.density}px Inter, sans-serif`;
    Object.assign(this.context, { font, textAlign: "center", textBaseline: "middle" });
  }

  label(text, x, y, colour) {
    this.context.fillStyle = colour;
    this.project(x, y, 2 * this.cell, (column, row) => this.context.fillText(text, column, row));
  }

  /** A label on a dark plate. */
  tag(text, x, y, colour) {
    const { context, density } = this;
    const [width, height] = [context.measureText(text).width + 12 * density, 17 * density];
    context.beginPath();
    this.project(x, y, width, (column, row) =>
      context.roundRect(column - width / 2, row - height / 2, width, height, 5 * density),
    );
    context.fillStyle = `${INK}f0`;
    context.fill();
    this.#stroke(colour, 1, 0.6);
    this.label(text, x, y, colour);
  }

  #stroke(strokeStyle, width, globalAlpha) {
    const { context } = this;
    Object.assign(context, {
      strokeStyle,
      globalAlpha,
      lineWidth: width * this.density,
      lineCap: "round",
      lineJoin: "round",
    });
    context.stroke();
    context.globalAlpha = 1;
  }
}
