// The map's keys, and the help overlay's content.

import { t } from "viewer/messages.js";
import { playbackKeys } from "viewer/transport.js";
import { legend } from "./legend.js";
import { say } from "./messages.js";

const ZOOM_STEP = 1.4;
export const zoomIn = (stage) => () => stage.zoom(ZOOM_STEP);
export const zoomOut = (stage) => () => stage.zoom(1 / ZOOM_STEP);

function mapKeys(stage) {
  const pan = (right, down) => () => {
    const { cell, height } = stage.board.camera;
    const stride = cell * Math.ceil(height / 10 / cell);
    stage.pan(right * stride, down * stride);
  };
  const direction = (event) => (event.shiftKey ? -1 : 1);
  return [
    {
      shown: ["W", "A", "S", "D"],
      text: say("pan"),
      keys: { w: pan(0, -1), a: pan(-1, 0), s: pan(0, 1), d: pan(1, 0) },
    },
    { shown: ["+", "−"], text: say("zoom"), keys: { "+": zoomIn(stage), "=": zoomIn(stage), "-": zoomOut(stage) } },
    { shown: ["0"], text: say("fit"), keys: { 0: () => stage.fit() } },
    { shown: ["F"], text: say("followShip"), keys: { f: () => stage.toggleFollowing() } },
    { shown: ["X"], text: say("jumpToFate"), keys: { x: () => stage.jumpToFate() } },
    {
      shown: ["C", "⇧ C"],
      text: say("collisionKeys"),
      keys: { c: (event) => stage.jumpToCollision(direction(event)) },
    },
    { shown: ["V", "⇧ V"], text: say("droppedKeys"), keys: { v: (event) => stage.jumpToDropped(direction(event)) } },
    { shown: ["Esc"], text: say("deselect"), keys: { escape: () => stage.select(null) } },
  ];
}

export function addHelp(stage) {
  stage.shortcuts.add(t("playback"), playbackKeys(stage.playhead));
  stage.shortcuts.add(say("map"), mapKeys(stage));
  stage.shortcuts.explain(say("symbols"), legend());
}
