// What happened in a round and in the whole game, as lists that lead to the place and the time.

import { el, fill } from "viewer/dom.js";
import { textButton } from "viewer/icons.js";
import { number } from "viewer/language.js";
import { t } from "viewer/messages.js";
import { expulsionText } from "viewer/components.js";
import { logPanel } from "viewer/log.js";
import { say } from "./messages.js";
import { fleetSign } from "./palette.js";

const MOST_ROWS = 100;

// An event is `{round, fleets, text, target, severe}`; its target is what a click selects.

function milestones(replay, round) {
  const { expelled, relays } = replay.frames[round];
  return [
    ...expelled.map((expulsion) => ({
      fleets: [expulsion.fleet],
      text: expulsionText(expulsion, replay.firstRound + round),
      severe: true,
    })),
    ...relays.map(([fleet, x, y]) => ({ fleets: [fleet], text: say("relayBuilt", { x, y }), target: { x, y } })),
  ].map((event) => ({ ...event, round }));
}

/** Collisions and dropped orders. */
export function incidents(replay, round) {
  const [frame, moves] = [replay.frames[round], replay.moves(round)];
  const collision = ({ x, y, ships, salvager }) => {
    const sunk = moves.filter((move) => ships.includes(move.ship.id));
    const amount = number(sunk.reduce((sum, move) => sum + move.lost + move.salvaged, 0));
    const fleets = [...new Set(sunk.map((move) => move.ship.fleet))];
    const values = { ships: ships.join(", "), amount, name: replay.players[salvager] };
    return { fleets, text: say(salvager === null ? "collision" : "salvage", values), target: { x, y }, severe: true };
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

function eventsOf(replay, round) {
  const { bloom, launched } = replay.frames[round];
  return [
    ...milestones(replay, round),
    ...incidents(replay, round),
    ...(bloom ? [{ fleets: [], text: say("bloomed", { amount: number(bloom) }) }] : []),
    ...launched.map(([id, fleet]) => ({ fleets: [fleet], text: say("shipLaunched", { id }), target: { ship: id } })),
  ];
}

function eventList(stage, events, dated = false) {
  const row = ({ round, fleets, text, target, severe }) => {
    const onclick = () => stage.show(round ?? stage.playhead.round, target);
    const date = dated && el("small", {}, stage.replay.firstRound + round);
    return el(
      "li",
      {},
      el(
        severe ? "button.alarm" : "button",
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
      const { replay, playhead } = stage;
      const events = eventsOf(replay, playhead.round);
      const title = el("h3", {}, t("roundNumber", { round: replay.firstRound + playhead.round }));
      fill(now, title, events.length ? eventList(stage, events) : el("p.empty", {}, say("quiet")));
      if (listed.replay === replay && listed.last === replay.last) return;
      listed = { replay, last: replay.last };
      const all = replay.frames.flatMap((_, round) => milestones(replay, round));
      fill(whole, all.length > 0 && [el("h3", {}, say("milestones")), eventList(stage, all, true)]);
    },
  };
}

export function remarksPanel(stage) {
  const noteEvent = ({ x, y, text }) => ({ fleets: [], text: `${say("cell", { x, y })}: ${text}`, target: { x, y } });
  const bot = (fleet) => ({ seat: fleet, sign: fleetSign(fleet), name: stage.replay.players[fleet] });
  return logPanel(stage.playhead, {
    written: (round) =>
      stage.replay.frames[round].remarks.map(({ fleet, log, notes }) => ({
        ...bot(fleet),
        lines: log,
        extra: eventList(stage, notes.map(noteEvent)),
      })),
    expulsions: () => [...stage.replay.expulsions].map(([fleet, expulsion]) => ({ ...bot(fleet), ...expulsion })),
  });
}
