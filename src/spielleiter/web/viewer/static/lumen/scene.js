// What stands on the sea at one moment of a round: ports, ships, wrecks and notes.

import { clamp } from "../dom.js";
import { number } from "../language.js";
import { ALARM, FLEET_COLOURS } from "./palette.js";
import { CARGO_LEVELS } from "./sprites.js";

// The part of a round's animation by which ships have arrived. What happens to them there follows.
export const ARRIVAL = 0.7;
const WRECKS_STAY = 8;

const eased = (share) => share * share * (3 - 2 * share);
/** The share of its way that a ship has gone. */
export const travelled = (progress) => eased(Math.min(1, progress / ARRIVAL));

export class Scene {
  constructor(film, round) {
    Object.assign(this, { film, round, frame: film.frames[round], moves: film.moves(round), ships: film.ships(round) });
  }

  draw(brush, progress) {
    const settled = this.round ? clamp((progress - ARRIVAL) / (1 - ARRIVAL), 0, 1) : 1;
    this.#drawPorts(brush, settled, "port");
    this.#drawOldWrecks(brush);
    const notes = this.film.notes(this.round);
    for (const { fleet, x, y } of notes) brush.stamp(brush.sprites.note(fleet), x, y);
    this.#drawWakes(brush, travelled(progress));
    if (settled) this.#drawArrived(brush, settled);
    else this.#drawSailing(brush, travelled(progress));
    this.#drawPorts(brush, settled, "rim");
    if (!brush.sprites.isClose) return;
    this.#drawAmounts(brush, settled ? this.round : this.round - 1);
    this.#drawNotes(brush, notes);
  }

  #stampShip(brush, ship, x, y, alpha = 1, scale = 1) {
    const share = ship.cargo / this.film.hold;
    // Only an empty hold looks empty, and only a full one full.
    const cargo = share >= 1 ? CARGO_LEVELS : Math.ceil(share * (CARGO_LEVELS - 1));
    brush.stamp(brush.sprites.ship(ship.fleet, cargo, ship.inspired), x, y, alpha, scale);
  }

  #drawPorts(brush, settled, part) {
    for (const { fleet, kind, x, y, round } of this.frame.ports) {
      const grown = round === this.round ? settled : 1;
      if (grown) brush.stamp(brush.sprites[part](fleet, kind), x, y, grown, 2 - grown);
    }
  }

  #drawWakes(brush, way) {
    for (const {
      ship: { x, y, fleet },
      dx,
      dy,
    } of this.moves) {
      if (dx || dy) brush.stamp(brush.sprites.wake(fleet, dx, dy), x + (way - 0.5) * dx, y + (way - 0.5) * dy, way);
    }
  }

  #drawSailing(brush, way) {
    for (const { ship, dx, dy, fate } of this.moves) {
      this.#stampShip(brush, ship, ship.x + dx * way, ship.y + dy * way, fate === "vanished" ? 1 - way : 1);
    }
  }

  #drawArrived(brush, settled) {
    for (const ship of this.ships) {
      const isNew = settled < 1 && this.film.lives.get(ship.id).born === this.round;
      this.#stampShip(brush, ship, ship.x, ship.y, 1, isNew ? settled : 1);
    }
    for (const { ship, x, y, fault, delivered } of this.moves) {
      if (fault) brush.stamp(brush.sprites.warning(), x, y);
      if (delivered) brush.ring(x, y, 0.7 + 0.7 * settled, FLEET_COLOURS[ship.fleet], 1.5, 0.9 - 0.5 * settled);
    }
    for (const { x, y } of this.frame.wrecks) {
      brush.stamp(brush.sprites.flash(), x, y, 1 - 0.35 * settled);
      brush.ring(x, y, 0.4 + 1.2 * settled, ALARM, 1.5, 1 - 0.4 * settled);
      brush.stamp(brush.sprites.wreck(), x, y, settled);
    }
  }

  #drawOldWrecks(brush) {
    for (let age = 1; age < Math.min(WRECKS_STAY, this.round); age++) {
      for (const { x, y } of this.film.frames[this.round - age].wrecks) {
        brush.stamp(brush.sprites.wreck(), x, y, 1 - age / WRECKS_STAY);
      }
    }
  }

  #drawAmounts(brush, round) {
    brush.font(clamp((0.2 * brush.cell) / brush.density, 9, 13));
    for (const { x, y } of brush.camera.cellsInView()) {
      const amount = this.film.cell(round, x, y);
      if (amount) brush.label(String(amount), x, y + 0.39, "#d5e6ffdd");
    }
  }

  #drawNotes(brush, notes) {
    brush.font(11);
    const onCell = Map.groupBy(notes, ({ x, y }) => `${x} ${y}`);
    for (const [{ fleet, x, y, text }, ...others] of onCell.values()) {
      const short = text.length > 18 ? `${text.slice(0, 17)}…` : text;
      brush.tag(others.length ? `${short} +${number(others.length)}` : short, x, y - 0.62, FLEET_COLOURS[fleet]);
    }
  }
}
