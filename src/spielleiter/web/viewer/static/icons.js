// Icons, and the buttons that carry them.

import { el, svg } from "./dom.js";

const SOLID = new Set(["play", "pause"]);
const PATHS = {
  play: "M8 5.5v13l11-6.5z",
  pause: "M7 6h2.5v12H7zM14.5 6H17v12h-2.5z",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  fit: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  help: "M9 9a3 3 0 1 1 4.6 2.5c-1 .7-1.6 1.3-1.6 2.5M12 18v.1",
  close: "M7 7l10 10M17 7L7 17",
  burst: "M12 3v5M12 16v5M3 12h5M16 12h5M6 6l2.5 2.5M15.5 15.5L18 18M18 6l-2.5 2.5M8.5 15.5L6 18",
  download: "M12 5v10M8 11l4 4 4-4M6 19h12",
  again: "M19 12a7 7 0 1 1-2.3-5.2M18 3.5v4h-4",
  N: "M12 19V5M6 11l6-6 6 6",
  S: "M12 5v14M6 13l6 6 6-6",
  E: "M5 12h14M13 6l6 6-6 6",
  W: "M19 12H5M11 6l-6 6 6 6",
  O: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8",
};

export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: SOLID.has(name) ? "icon solid" : "icon", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

export function iconButton(name, label, onclick) {
  return el("button.icon-button", { type: "button", title: label, "aria-label": label, onclick }, icon(name));
}

export function textButton(label, onclick, attributes = {}) {
  return el("button.text-button", { type: "button", onclick, ...attributes }, label);
}
