// Tells a person who has nothing left to order why, and offers to take back the round in which it happened.

import { expulsionText } from "viewer/components.js";
import { el, fill } from "viewer/dom.js";
import { fleetSign } from "../../../lumen/viewer/static/palette.js";
import { tell } from "./messages.js";
import { singleButton } from "./question.js";

export function personOut(live) {
  const element = el("section.person-out.card", { role: "status", hidden: true });
  let shown = null;

  function notice(replay, fleet) {
    const lastIn = replay.frames.findLastIndex((_, round) => replay.canOrder(round, fleet));
    const round = replay.firstRound + lastIn + 1;
    const expulsion = replay.expulsions.get(fleet);
    const why = replay.frames.at(-1).fleets.out[fleet] ? "eliminated" : "broke";
    return [
      el("p.alarm", {}, fleetSign(fleet), expulsion ? expulsionText(expulsion, round) : tell(why, { round })),
      lastIn >= 0 && singleButton(tell("takeBack", { round }), () => live.resume({ round: lastIn })),
    ];
  }

  live.on("game rounds", refresh);
  function refresh() {
    const { replay } = live;
    const out = replay.seatsOfPersons.filter((fleet) => !replay.canOrder(replay.last, fleet));
    const botsOnly = replay.isLive && !replay.waitsForPerson;
    const state = [replay.id, out, botsOnly].join();
    if (state === shown) return; // A button that is made anew in every round cannot be clicked.
    shown = state;
    element.hidden = !out.length;
    fill(
      element,
      out.map((fleet) => notice(replay, fleet)),
      botsOnly && el("p.quiet", {}, tell("botsPlayOn")),
    );
  }
  refresh();
  return element;
}
