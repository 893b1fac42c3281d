// The figures of a cell or a ship: beside the pointer while hovering, and in a card once selected.

import { el, fill, setText } from "viewer/dom.js";
import { iconButton, textButton } from "viewer/icons.js";
import { number } from "viewer/language.js";
import { t } from "viewer/messages.js";
import { legend } from "./legend.js";
import { say } from "./messages.js";
import { FLEET_COLOURS, fleetSign } from "./palette.js";

const AMOUNTS = {
  fuel: "fuelPaid",
  mined: "minedAmount",
  bonus: "bonusAmount",
  delivered: "deliveredAmount",
  lost: "lostAmount",
  salvaged: "salvagedAmount",
};
const MOST_NOTES = 12;

function outcome(move) {
  const amounts = Object.entries(AMOUNTS).filter(([column]) => move[column]);
  const parts = [
    move.fault && say("dropped", { fault: say(move.fault) }),
    (!["waited", "moved"].includes(move.fate) || (!amounts.length && !move.fault)) && say(move.fate),
    ...amounts.map(([column, message]) => say(message, { amount: number(move[column]) }).replace(" ", "\u00a0")),
  ];
  return parts.filter(Boolean).join(", ");
}

/** The order of the round shown and of the next, and what became of each. */
function orders(replay, round, id) {
  const row = (at) => {
    const move = replay.move(at, id);
    const troubled = move && (move.fault || move.fate === "wrecked");
    const what = move ? [el("b", {}, say(move.order)), " · ", outcome(move)] : say("launched");
    if (!move && (!at || replay.lives.get(id).born !== at)) return null;
    return [
      el("dt", {}, t("roundNumber", { round: replay.firstRound + at })),
      el(troubled ? "dd.alarm" : "dd", {}, what),
    ];
  };
  return el("dl.orders", {}, row(round), row(round + 1));
}

function shipFigures(replay, round, id) {
  const [{ fleet, born, ended, fate }, ship] = [replay.lives.get(id), replay.ship(round, id)];
  const life =
    round < born
      ? say("launchedIn", { round: replay.firstRound + born })
      : ended
        ? ended !== round && say("endsIn", { round: replay.firstRound + ended, fate: say(fate) })
        : replay.isOver && say("survives", { round: replay.firstRound + replay.last });
  const gauge =
    ship && el("i", { style: `width:${(100 * ship.cargo) / replay.hold}%;background:${FLEET_COLOURS[fleet]}` });
  return el(
    "section",
    {},
    el("h4", {}, fleetSign(fleet), el("span", {}, say("ship", { id })), el("small.name", {}, replay.players[fleet])),
    ship && [
      el(
        "p.pair",
        {},
        el("span", {}, say("cargo"), ship.inspired && el("span.gold", {}, say("inspired"))),
        el("b", {}, `${number(ship.cargo)} / ${number(replay.hold)}`),
      ),
      el("div.gauge", {}, gauge),
    ],
    orders(replay, round, id),
    life && el("p.quiet", {}, life),
  );
}

function cellFigures(replay, round, { x, y }) {
  const here = (thing) => thing.x === x && thing.y === y;
  const port = replay.frames[round].ports.find(here);
  const notes = replay.notes(round).filter(here).slice(0, MOST_NOTES);
  return el(
    "section",
    {},
    el(
      "p.pair",
      {},
      el("span", {}, say("cell", { x, y })),
      el("b.lumen", {}, say("lumen", { amount: number(replay.cell(round, x, y)) })),
    ),
    round > 0 && !port && el("p.quiet", {}, say("atStart", { amount: number(replay.cell(0, x, y)) })),
    port && el("p.signed", {}, fleetSign(port.fleet), `${say(port.kind)} · ${replay.players[port.fleet]}`),
    notes.map(({ fleet, text }) => el("p.signed.note", {}, fleetSign(fleet), text)),
  );
}

/** A cell, with the ship on it or those that were just wrecked there. */
function placeFigures(replay, round, place) {
  const wreck = replay.frames[round].wrecks.find(({ x, y }) => x === place.x && y === place.y);
  // A ship that was wrecked at its launch never sailed.
  const present = replay.shipAt(round, place.x, place.y);
  const ids = [present?.id, ...(wreck?.ships ?? [])].filter((id) => replay.lives.has(id));
  return [ids.map((id) => shipFigures(replay, round, id)), cellFigures(replay, round, place)];
}

export function inspector(stage) {
  const figures = el("div.figures");
  // The buttons stay in place, so that they can be clicked while the figures change.
  const follow = textButton(say("follow"), () => stage.toggleFollowing());
  const fate = textButton("", () => stage.jumpToFate());
  const actions = el("div.actions", {}, follow, fate);
  const close = iconButton("close", say("deselect"), () => stage.select(null));
  const symbols = el(
    "dl.legend",
    {},
    legend().map(([sign, text]) => [el("dt", {}, sign), el("dd", {}, text)]),
  );

  function refresh() {
    const { replay, playhead, selection } = stage;
    const { round } = playhead;
    const id = selection?.ship;
    close.hidden = !selection;
    symbols.hidden = Boolean(selection);
    actions.hidden = id == null;
    if (!selection) return fill(figures, el("p.empty", {}, say("pick")));
    if (id == null) return fill(figures, placeFigures(replay, round, selection));
    fill(figures, shipFigures(replay, round, id), cellFigures(replay, round, replay.positionOf(round, id)));
    follow.ariaPressed = stage.following;
    setText(fate, say(stage.isAtFate ? "toLaunch" : "toFate"));
  }
  return { element: el("section.inspector.card", {}, close, figures, actions, symbols), refresh };
}

export function tooltip(stage) {
  const element = el("div.tooltip.figures", { hidden: true });
  return {
    element,
    refresh() {
      const { replay, playhead, hovered, board } = stage;
      element.hidden = !hovered;
      if (!hovered) return;
      fill(element, placeFigures(replay, playhead.round, hovered));
      // It opens toward the middle, so that it stays on the board.
      const { x, y } = hovered.pointer;
      const shift = (at, extent) => (at < extent / 2 ? "18px" : "calc(-100% - 18px)");
      element.style.cssText = `left:${x}px;top:${y}px`;
      element.style.translate = `${shift(x, board.canvas.clientWidth)} ${shift(y, board.canvas.clientHeight)}`;
    },
  };
}
