// What the symbols on the sea mean.

import { el } from "viewer/dom.js";
import { say } from "./messages.js";
import { BLOOMING } from "./dots.js";
import { CARGO_LEVELS, Sprites } from "./sprites.js";

/** Pairs of some sprites and their meaning. */
export function legend() {
  const sprites = new Sprites(36, 2);
  const image = (canvas, style) => el("img", { src: canvas.toDataURL(), width: canvas.width / 2, alt: "", style });
  const shown = (canvases, style) =>
    canvases.map((layers) =>
      el(
        "span.sample",
        {},
        [layers].flat().map((canvas) => image(canvas, style)),
      ),
    );
  return [
    [shown([14, 36].map((level) => sprites.dot(level))), say("aboutLumen")],
    [shown([0, CARGO_LEVELS].map((cargo) => sprites.ship(0, cargo, false))), say("aboutShip")],
    [shown([sprites.ship(1, 3, true)]), say("aboutRing")],
    [
      shown(
        ["yard", "relay"].map((kind) => [sprites.port(0, kind), sprites.rim(0, kind)]),
        "scale:.7",
      ),
      say("aboutPorts"),
    ],
    [shown([sprites.wreck()]), say("aboutWreck")],
    [shown([sprites.warning()], "translate:-10px 10px;scale:1.4"), say("aboutWarning")],
    [shown([sprites.note(1)]), say("aboutNote")],
    [shown([sprites.dot(BLOOMING + 10)], "scale:1.3"), say("aboutBloom")],
  ];
}
