// What happened in a round and in the whole game, as lists that lead to the place and the time.

import { el, fill } from "../dom.js";
import { textButton } from "../icons.js";
import { number } from "../language.js";
import { t } from "../messages.js";
import { expulsionText, logPanel } from "../parts.js";
import { say } from "./messages.js";
import { fleetSign } from "./palette.js";

const MOST_ROWS = 100;

// An event is `{round, fleets, text, target, grave}`; its target is what a click selects.

function milestones(film, round) {
  const { expelled, relays } = film.frames[round];
  return [
    ...expelled.map((why) => ({ fleets: [why.fleet], text: expulsionText(why, film.firstRound + round), grave: true })),
    ...relays.map(([fleet, x, y]) => ({ fleets: [fleet], text: say("relayBuilt", { x, y }), target: { x, y } })),
  ].map((event) => ({ ...event, round }));
}

/** Collisions and dropped orders. */
export function mishaps(film, round) {
  const [frame, moves] = [film.frames[round], film.moves(round)];
  const collision = ({ x, y, ships }) => {
    const sunk = moves.filter((move) => ships.includes(move.ship.id));
    const amount = number(sunk.reduce((sum, move) => sum + move.spilled, 0));
    const fleets = [...new Set(sunk.map((move) => move.ship.fleet))];
    return { fleets, text: say("collision", { ships: ships.join(", "), amount }), target: { x, y }, grave: true };
  };
  const droppedMove = ({ ship: { id, fleet }, order, fault }) => {
    return {
      fleets: [fleet],
      text: say("shipDropped", { id, order: say(order), fault: say(fault) }),
      target: { ship: id },
    };
  };
  const droppedOther = ({ fleet, ship, fault }) => {
    return {
      fleets: [fleet],
      text: say(ship === null ? "buildDropped" : "strayDropped", { id: ship, fault: say(fault) }),
    };
  };
  const faulty = moves.filter((move) => move.fault);
  return [...frame.wrecks.map(collision), ...faulty.map(droppedMove), ...frame.dropped.map(droppedOther)];
}

function eventsOf(film, round) {
  const { bloom, launched } = film.frames[round];
  return [
    ...milestones(film, round),
    ...mishaps(film, round),
    ...(bloom ? [{ fleets: [], text: say("bloomed", { amount: number(bloom) }) }] : []),
    ...launched.map(([id, fleet]) => ({ fleets: [fleet], text: say("shipLaunched", { id }), target: { ship: id } })),
  ];
}

function eventList(stage, events, dated = false) {
  const row = ({ round, fleets, text, target, grave }) => {
    const onclick = () => stage.show(round ?? stage.playhead.round, target);
    const date = dated && el("small", {}, stage.film.firstRound + round);
    return el(
      "li",
      {},
      el(
        grave ? "button.alarm" : "button",
        { type: "button", onclick },
        fleets.map(fleetSign),
        el("span", {}, text),
        date,
      ),
    );
  };
  const more =
    events.length > MOST_ROWS && el("li.quiet", {}, say("more", { count: number(events.length - MOST_ROWS) }));
  return el("ul.events", {}, events.slice(0, MOST_ROWS).map(row), more);
}

export function eventsPanel(stage) {
  const [now, whole] = [el("div.this-round"), el("div")];
  const jumps = el(
    "div.actions",
    {},
    textButton(say("nextCollision"), () => stage.jumpToCollision(1)),
    textButton(say("nextDropped"), () => stage.jumpToDropped(1)),
  );
  let listed = {};
  return {
    element: el("div", {}, jumps, now, whole),
    refresh() {
      const { film, playhead } = stage;
      const events = eventsOf(film, playhead.round);
      const title = el("h3", {}, t("roundNumber", { round: film.firstRound + playhead.round }));
      fill(now, title, events.length ? eventList(stage, events) : el("p.empty", {}, say("quiet")));
      if (listed.film === film && listed.last === film.last) return;
      listed = { film, last: film.last };
      const all = film.frames.flatMap((_, round) => milestones(film, round));
      fill(whole, all.length > 0 && [el("h3", {}, say("milestones")), eventList(stage, all, true)]);
    },
  };
}

export function remarksPanel(stage) {
  const noteEvent = ({ x, y, text }) => ({ fleets: [], text: `${say("cell", { x, y })}: ${text}`, target: { x, y } });
  return logPanel(() =>
    stage.film.frames[stage.playhead.round].remarks.map(({ fleet, log, notes }) => ({
      sign: fleetSign(fleet),
      name: stage.film.players[fleet],
      lines: log,
      extra: eventList(stage, notes.map(noteEvent)),
    })),
  );
}
