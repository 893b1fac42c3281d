// People's orders for the coming round. A course lasts until its ship arrives; everything else lasts one round.

import { wrap } from "../../../lumen/viewer/static/replay.js";
import { FLEET_COLOURS } from "../../../lumen/viewer/static/palette.js";

const STEPS = { N: [0, -1], S: [0, 1], E: [1, 0], W: [-1, 0] };
const shortestWay = (from, to, size) => wrap(to - from + size / 2, size) - size / 2;
const STORED = "plan";

/** A browser that blocks cookies refuses its storage too. */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export class Plan {
  #letters = new Map();
  courses = new Map();
  builds = new Set();

  constructor(replay) {
    this.replay = replay;
    const kept = withStorage((storage) => JSON.parse(storage.getItem(STORED)));
    if (kept?.game !== replay.id) return;
    [this.#letters, this.courses, this.builds] = [new Map(kept.letters), new Map(kept.courses), new Set(kept.builds)];
    if (kept.round !== replay.last) this.nextRound();
  }

  /** Keeps it in this tab, for a reload. */
  store() {
    const { id: game, last: round } = this.replay;
    const kept = { game, round, letters: [...this.#letters], courses: [...this.courses], builds: [...this.builds] };
    withStorage((storage) => storage.setItem(STORED, JSON.stringify(kept)));
  }

  get ships() {
    const { replay } = this;
    return replay.ships(replay.last).filter((ship) => replay.persons.includes(ship.fleet));
  }

  order(id, letter) {
    this.courses.delete(id);
    this.#letters.set(id, letter);
  }

  setCourse(id, cell) {
    this.#letters.delete(id);
    this.courses.set(id, cell);
  }

  toggleBuild(fleet) {
    if (!this.builds.delete(fleet)) this.builds.add(fleet);
  }

  /** The way that is left of a ship's course, as `[east, south]`. It sails east or west first. */
  wayOf(ship) {
    const goal = this.courses.get(ship.id) ?? ship;
    return [shortestWay(ship.x, goal.x, this.replay.size), shortestWay(ship.y, goal.y, this.replay.size)];
  }

  letterOf(ship) {
    const [east, south] = this.wayOf(ship);
    return this.#letters.get(ship.id) ?? (east > 0 ? "E" : east < 0 ? "W" : south > 0 ? "S" : south < 0 ? "N" : "O");
  }

  /** As the referee reads them, by seat. */
  orders() {
    const bySeat = Object.fromEntries(
      this.replay.persons.map((fleet) => [fleet, { ships: {}, build: this.builds.has(fleet) }]),
    );
    for (const ship of this.ships) bySeat[ship.fleet].ships[ship.id] = this.letterOf(ship);
    return bySeat;
  }

  nextRound() {
    this.#letters.clear();
    this.builds.clear();
    const underWay = this.ships.filter((ship) => this.wayOf(ship).some(Boolean));
    this.courses = new Map(underWay.map(({ id }) => [id, this.courses.get(id)]));
  }

  /** Arrows, courses, relays to be and ships to be built. */
  draw(painter) {
    for (const ship of this.ships) {
      const { x, y, fleet } = ship;
      const [letter, [east, south]] = [this.letterOf(ship), this.wayOf(ship)];
      if (east || south) {
        painter.lines(
          [
            [
              [x, y],
              [x + east, y],
              [x + east, y + south],
            ],
          ],
          FLEET_COLOURS[fleet],
          2,
          { dashed: true },
        );
        painter.ring(x + east, y + south, 0.4, FLEET_COLOURS[fleet], 2, 1);
      }
      if (letter === "R") painter.stamp(painter.sprites.rim(fleet, "relay"), x, y);
      if (letter in STEPS) painter.arrow(x, y, STEPS[letter], FLEET_COLOURS[fleet]);
    }
    for (const fleet of this.builds) painter.ring(...this.replay.yards[fleet], 1.3, FLEET_COLOURS[fleet], 2, 1);
  }
}
