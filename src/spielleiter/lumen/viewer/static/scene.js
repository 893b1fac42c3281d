// What stands on the sea at one moment of a round: ports, ships, wrecks and notes.

import { clamp } from "viewer/dom.js";
import { number } from "viewer/language.js";
import { ALARM, FLEET_COLOURS } from "./palette.js";
import { CARGO_LEVELS } from "./sprites.js";

// The part of a round's animation by which ships have arrived. What happens to them there follows.
export const ARRIVAL = 0.7;
const WRECKS_STAY = 8;

const eased = (share) => share * share * (3 - 2 * share);
/** The share of its way that a ship has gone. */
export const travelled = (progress) => eased(Math.min(1, progress / ARRIVAL));

export class Scene {
  constructor(replay, round) {
    Object.assign(this, { replay, round, frame: replay.frames[round] });
    Object.assign(this, { moves: replay.moves(round), ships: replay.ships(round) });
  }

  draw(painter, progress) {
    const settled = this.round ? clamp((progress - ARRIVAL) / (1 - ARRIVAL), 0, 1) : 1;
    this.#drawPorts(painter, settled, "port");
    this.#drawOldWrecks(painter);
    const notes = this.replay.notes(this.round);
    for (const { fleet, x, y } of notes) painter.stamp(painter.sprites.note(fleet), x, y);
    this.#drawWakes(painter, travelled(progress));
    if (settled) this.#drawArrived(painter, settled);
    else this.#drawSailing(painter, travelled(progress));
    this.#drawPorts(painter, settled, "rim");
    if (!painter.sprites.isClose) return;
    this.#drawAmounts(painter, settled ? this.round : this.round - 1);
    this.#drawNotes(painter, notes);
  }

  #stampShip(painter, ship, x, y, alpha = 1, scale = 1) {
    const share = ship.cargo / this.replay.hold;
    // Only an empty hold looks empty, and only a full one full.
    const cargo = share >= 1 ? CARGO_LEVELS : Math.ceil(share * (CARGO_LEVELS - 1));
    painter.stamp(painter.sprites.ship(ship.fleet, cargo, ship.inspired), x, y, alpha, scale);
  }

  #drawPorts(painter, settled, part) {
    for (const { fleet, kind, x, y, round } of this.frame.ports) {
      const grown = round === this.round ? settled : 1;
      if (grown) painter.stamp(painter.sprites[part](fleet, kind), x, y, grown, 2 - grown);
    }
  }

  #drawWakes(painter, way) {
    for (const {
      ship: { x, y, fleet },
      dx,
      dy,
    } of this.moves) {
      if (dx || dy) painter.stamp(painter.sprites.wake(fleet, dx, dy), x + (way - 0.5) * dx, y + (way - 0.5) * dy, way);
    }
  }

  #drawSailing(painter, way) {
    for (const { ship, dx, dy, fate } of this.moves) {
      this.#stampShip(painter, ship, ship.x + dx * way, ship.y + dy * way, fate === "vanished" ? 1 - way : 1);
    }
  }

  #drawArrived(painter, settled) {
    for (const ship of this.ships) {
      const isNew = settled < 1 && this.replay.lives.get(ship.id).born === this.round;
      this.#stampShip(painter, ship, ship.x, ship.y, 1, isNew ? settled : 1);
    }
    for (const { ship, x, y, fault, delivered } of this.moves) {
      if (fault) painter.stamp(painter.sprites.warning(), x, y);
      if (delivered) painter.ring(x, y, 0.7 + 0.7 * settled, FLEET_COLOURS[ship.fleet], 1.5, 0.9 - 0.5 * settled);
    }
    for (const { x, y } of this.frame.wrecks) {
      painter.stamp(painter.sprites.flash(), x, y, 1 - 0.35 * settled);
      painter.ring(x, y, 0.4 + 1.2 * settled, ALARM, 1.5, 1 - 0.4 * settled);
      painter.stamp(painter.sprites.wreck(), x, y, settled);
    }
  }

  #drawOldWrecks(painter) {
    for (let age = 1; age < Math.min(WRECKS_STAY, this.round); age++) {
      for (const { x, y } of this.replay.frames[this.round - age].wrecks) {
        painter.stamp(painter.sprites.wreck(), x, y, 1 - age / WRECKS_STAY);
      }
    }
  }

  #drawAmounts(painter, round) {
    painter.font(clamp((0.2 * painter.cell) / painter.density, 9, 13));
    for (const { x, y } of painter.camera.cellsInView()) {
      const amount = this.replay.cell(round, x, y);
      if (amount) painter.label(String(amount), x, y + 0.39, "#d5e6ffdd");
    }
  }

  #drawNotes(painter, notes) {
    painter.font(11);
    const onCell = Map.groupBy(notes, ({ x, y }) => `${x} ${y}`);
    for (const [{ fleet, x, y, text }, ...others] of onCell.values()) {
      const short = text.length > 18 ? `${text.slice(0, 17)}…` : text;
      painter.tag(others.length ? `${short} +${number(others.length)}` : short, x, y - 0.62, FLEET_COLOURS[fleet]);
    }
  }
}
