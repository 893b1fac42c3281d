// A cell's Lumen as a point of light: the more, the larger and whiter. It is made as raw pixels, because copying
// those is much quicker than drawing thousands of small pictures.

import { clamp } from "viewer/dom.js";
import { ramp } from "./palette.js";

export const LUMEN_LEVELS = 40;
/** A dot's `appearance` is its level, plus this if the cell has just grown back. */
export const BLOOMING = 64;

const COLOURS = ramp(
  [
    [0, 22, 56, 176],
    [0.3, 32, 100, 236],
    [0.55, 44, 160, 255],
    [0.8, 100, 222, 255],
    [1, 215, 253, 255],
  ],
  LUMEN_LEVELS,
);
const TILE = [127, 176, 255];
const SPARKLE = [90, 255, 214];
const TILES_FROM = 16;

/** The layers of a dot at a point, from the bottom up, as `[colour, opacity]`. The cell spans -0.5 to 0.5. */
function layersAt(x, y, appearance, cell) {
  const level = appearance % BLOOMING;
  const share = level / (LUMEN_LEVELS - 1);
  const [distance, core] = [Math.hypot(x, y), 0.07 + 0.22 * share];
  const within = (edge, softness) => clamp(0.5 + edge / Math.max(softness, 1 / cell), 0, 1);
  const tile = within(0.14 - Math.hypot(Math.max(0, Math.abs(x) - 0.33), Math.max(0, Math.abs(y) - 0.33)), 0);
  const star = within(0.5 * (0.68 - Math.sqrt(Math.abs(x)) - Math.sqrt(Math.abs(y))), 0);
  return [
    [TILE, cell >= TILES_FROM ? 0.04 * tile : 0],
    [COLOURS[level], 1.3 * share * Math.max(0, 1 - 2 * distance) ** 0.9],
    [COLOURS[level], level ? within(core - distance, 0.07) : 0],
    [COLOURS[Math.min(LUMEN_LEVELS - 1, level + 8)], level ? Math.max(0, 1 - distance / core) : 0],
    [SPARKLE, appearance >= BLOOMING ? 0.75 * star : 0],
  ];
}

export function dotImage(appearance, cell) {
  const image = new ImageData(cell, cell);
  const place = (pixel) => (pixel + 0.5) / cell - 0.5;
  for (let row = 0; 2 * row < cell; row++) {
    for (let column = 0; column <= row; column++) {
      let [colour, alpha] = [[0, 0, 0], 0];
      for (const [over, cover] of layersAt(place(column), place(row), appearance, cell)) {
        const opacity = Math.min(1, cover);
        alpha += opacity * (1 - alpha);
        if (opacity) colour = colour.map((value, channel) => value + ((over[channel] - value) * opacity) / alpha);
      }
      // An eighth of the dot, mirrored, gives all of it.
      const pixel = [...colour, 255 * alpha];
      for (const x of [column, cell - 1 - column]) {
        for (const y of [row, cell - 1 - row]) {
          image.data.set(pixel, 4 * (y * cell + x));
          image.data.set(pixel, 4 * (x * cell + y));
        }
      }
    }
  }
  return image;
}
