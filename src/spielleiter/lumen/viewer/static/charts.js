// The game over time: three charts, and marks on the timeline.

import { Chart } from "viewer/chart.js";
import { el, fill, svg } from "viewer/dom.js";
import { number } from "viewer/language.js";
import { say } from "./messages.js";
import { ALARM, BLOOM, FLEET_COLOURS, LUMEN, fleetSign } from "./palette.js";

export function chartsPanel(stage) {
  const [bank, ships, left] = ["bank", "ships", "left"].map((key) => new Chart(say(key), stage.playhead));
  return {
    element: el("div.charts", {}, bank.element, ships.element, left.element),
    load({ frames, players }) {
      const perFleet = (column) =>
        players.map((_, fleet) => ({
          colour: FLEET_COLOURS[fleet],
          sign: fleetSign(fleet),
          value: (round) => frames[round].fleets[column][fleet],
        }));
      bank.setSeries(perFleet("bank"));
      ships.setSeries(perFleet("ships"));
      const sign = el("span.dot", { style: `background:${LUMEN}` });
      left.setSeries([{ colour: LUMEN, sign, value: (round) => frames[round].left, filled: true }]);
    },
    refresh() {
      const { frames } = stage.replay;
      const frame = frames[stage.playhead.round];
      bank.refresh();
      ships.refresh();
      left.refresh(`${number(frame.left)} · ${Math.round((100 * frame.left) / (frames[0].left || 1))} %`);
    },
  };
}

/** Collisions stand above the timeline; blooms and expulsions hang below it. */
export function timelineMarks(stage) {
  const element = svg("svg", {
    class: "marks",
    viewBox: "0 0 1 32",
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  let drawn = {};
  return {
    element,
    refresh() {
      const { replay } = stage;
      if (drawn.replay === replay && drawn.last === replay.last) return;
      drawn = { replay, last: replay.last };
      const ticks = (stroke, from, heightOf) => {
        const tick = (frame, round) => (heightOf(frame) ? `M${round / replay.length} ${from}v${heightOf(frame)}` : "");
        return svg("path", { d: replay.frames.map(tick).join(""), stroke });
      };
      fill(
        element,
        ticks(ALARM, 11, ({ wrecks }) => wrecks.length && -Math.min(10, 2 + 1.5 * wrecks.length)),
        ticks(BLOOM, 21, ({ bloom }) => bloom && 3),
        ticks("#ffffff", 21, ({ expelled }) => expelled.length && 10),
      );
    },
  };
}
