// Colours and shapes. Each fleet has its own of both, so that it can be told apart without seeing colour.

import { svg } from "viewer/dom.js";

export const FLEET_COLOURS = ["#ff6b3d", "#b4f76b", "#f58cff", "#ffffff"];
// Around (0, 0), within a radius of 1: circle, diamond, square and triangle.
export const FLEET_SHAPES = [
  "M.8 0A.8 .8 0 1 1-.8 0A.8 .8 0 1 1 .8 0z",
  "M0-1L1 0 0 1-1 0z",
  "M-.7-.7H.7V.7H-.7z",
  "M0-1L.94.64H-.94z",
];
export const HEXAGON = "M0-1L.866-.5V.5L0 1-.866.5V-.5z";
export const GOLD = "#ffc933";
export const INK = "#030824";
export const LUMEN = "#6fe3ff";
export const ALARM = "#ff5470";
export const BLOOM = "#4dffc3";

/** `count` colours as `[r, g, b]`, blended between stops of `[position, r, g, b]`. */
export function ramp(stops, count) {
  return Array.from({ length: count }, (_, index) => {
    const at = index / (count - 1);
    const upper = Math.max(
      1,
      stops.findIndex(([position]) => position >= at),
    );
    const [[from, ...low], [to, ...high]] = [stops[upper - 1], stops[upper]];
    return low.map((value, channel) => Math.round(value + ((high[channel] - value) * (at - from)) / (to - from)));
  });
}

export function fleetSign(fleet) {
  const shape = svg("path", { d: FLEET_SHAPES[fleet], fill: FLEET_COLOURS[fleet] });
  return svg("svg", { class: "sign", viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": "true" }, shape);
}
