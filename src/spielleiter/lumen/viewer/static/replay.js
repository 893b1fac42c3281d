// A game's frames, unpacked so that any round is at hand at once. It only adds up what `frames.py` recorded.

const STAYS = new Set(["waited", "moved"]);
const EMPTY = { bloom: 0, wrecks: [], dropped: [], expelled: [], remarks: [] };

export const wrap = (value, size) => ((value % size) + size) % size;

export class Replay {
  frames = [];
  /** By ship id: `{fleet, born, ended, fate}`. The last two are missing while it sails. */
  lives = new Map();
  /** By fleet: `{round, why}`. */
  expulsions = new Map();

  constructor({ frames, length, ...constants }) {
    Object.assign(this, constants, { planned: length });
    this.extend(frames);
  }

  get last() {
    return this.frames.length - 1;
  }

  get isOver() {
    return this.frames.at(-1).over;
  }

  get length() {
    return this.last;
  }

  extend(packed) {
    for (const frame of packed) this.frames.push(this.#unpacked(frame));
  }

  /** A copy with one more frame, for trying orders out. */
  continuedBy(packed) {
    const copy = new Replay({ ...this, frames: [] });
    Object.assign(copy, { frames: [...this.frames], lives: structuredClone(this.lives), expulsions: new Map() });
    copy.extend([packed]);
    return copy;
  }

  #unpacked(packed) {
    const [before, round] = [this.frames.at(-1), this.frames.length];
    const cells = before ? before.cells.slice() : new Int32Array(this.size ** 2);
    let cell = 0;
    packed.cells.gaps.forEach((gap, index) => (cells[(cell += gap)] += packed.cells.growth[index]));

    const count = packed.cargo.length;
    const [ids, owners, xs, ys] = [Int32Array, Uint8Array, Uint8Array, Uint8Array].map((kind) => new kind(count));
    const [shipCounts, cargoTotals] = [this.players.map(() => 0), this.players.map(() => 0)];
    let next = 0;
    const add = (id, fleet, x, y) => {
      ids[next] = id;
      owners[next] = fleet;
      xs[next] = wrap(x, this.size);
      ys[next] = wrap(y, this.size);
      shipCounts[fleet]++;
      cargoTotals[fleet] += packed.cargo[next++];
    };
    const { moves } = packed;
    const lost = before?.fleets.lost.slice() ?? this.players.map(() => 0);
    before?.ids.forEach((id, index) => {
      lost[before.owners[index]] += moves.lost[index];
      const fate = this.names.fate[moves.fate[index]];
      if (!STAYS.has(fate)) Object.assign(this.lives.get(id), { ended: round, fate });
      else add(id, before.owners[index], before.xs[index] + moves.dx[index], before.ys[index] + moves.dy[index]);
    });
    for (const [id, fleet, x, y] of packed.launched) {
      this.lives.set(id, { fleet, born: round });
      add(id, fleet, x, y);
    }
    for (const { fleet, why } of packed.expelled ?? []) {
      if (!this.expulsions.has(fleet)) this.expulsions.set(fleet, { round, why });
    }

    const built = packed.relays.map(([fleet, x, y]) => ({ fleet, x, y, round, kind: "relay" }));
    const older = before?.ports ?? this.yards.map(([x, y], fleet) => ({ fleet, x, y, round, kind: "yard" }));
    const ports = built.length ? [...older, ...built] : older;
    const fleets = { ...packed.fleets, ships: shipCounts, cargo: cargoTotals, lost };
    return { ...EMPTY, ...packed, cells, ids, owners, xs, ys, ports, fleets };
  }

  cell(round, x, y) {
    return this.frames[round].cells[y * this.size + x];
  }

  /** The ship at this place in the list after a round. `inspired` holds for the round that follows. */
  #ship(round, index) {
    const { ids, owners, xs, ys, cargo, inspired } = this.frames[round];
    const [x, y] = [xs[index], ys[index]];
    return { id: ids[index], fleet: owners[index], x, y, cargo: cargo[index], inspired: inspired[index] === 1 };
  }

  ships(round) {
    return Array.from(this.frames[round].ids, (_, index) => this.#ship(round, index));
  }

  ship(round, id) {
    const index = this.frames[round]?.ids.indexOf(id) ?? -1;
    return index < 0 ? null : this.#ship(round, index);
  }

  shipAt(round, x, y) {
    const { xs, ys } = this.frames[round];
    const index = xs.findIndex((column, place) => column === x && ys[place] === y);
    return index < 0 ? null : this.#ship(round, index);
  }

  /** What a ship did in a round. `ship` is as before it, and `x`, `y` are where it got to. */
  #move(round, index) {
    const [{ moves }, ship] = [this.frames[round], this.#ship(round - 1, index)];
    const [dx, dy] = [moves.dx[index], moves.dy[index]];
    return {
      ship,
      dx,
      dy,
      x: wrap(ship.x + dx, this.size),
      y: wrap(ship.y + dy, this.size),
      order: this.names.order[moves.order[index]],
      fate: this.names.fate[moves.fate[index]],
      fault: this.names.fault[moves.fault[index]],
      fuel: moves.fuel[index],
      mined: moves.mined[index],
      bonus: moves.bonus[index],
      delivered: moves.delivered[index],
      lost: moves.lost[index],
      salvaged: moves.salvaged[index],
    };
  }

  moves(round) {
    return round ? Array.from(this.frames[round - 1].ids, (_, index) => this.#move(round, index)) : [];
  }

  move(round, id) {
    const index = round <= this.last ? (this.frames[round - 1]?.ids.indexOf(id) ?? -1) : -1;
    return index < 0 ? null : this.#move(round, index);
  }

  /** Where a ship is after a round; before its launch and after its end, where those took place. */
  positionOf(round, id) {
    const { born, ended } = this.lives.get(id);
    return round >= ended ? this.move(ended, id) : this.ship(Math.max(born, round), id);
  }

  notes(round) {
    return this.frames[round].remarks.flatMap(({ fleet, notes }) => notes.map((note) => ({ ...note, fleet })));
  }

  /** The nearest round after (direction 1) or before (-1) this one whose frame passes the test. */
  find(round, direction, test) {
    for (let next = round + direction; next > 0 && next <= this.last; next += direction) {
      if (test(this.frames[next])) return next;
    }
    return null;
  }
}

export const hasWrecks = (frame) => frame.wrecks.length > 0;
export const hasDroppedOrders = (frame) => frame.dropped.length > 0 || frame.moves.fault.some(Boolean);
