// A person's controls: the card with the orders, and what mouse and keys do while it is their turn.

import { el, fill, setText } from "viewer/dom.js";
import { iconButton, textButton } from "viewer/icons.js";
import { local, number } from "viewer/language.js";
import { incidents } from "../../../lumen/viewer/static/events.js";
import { say } from "../../../lumen/viewer/static/messages.js";
import { fleetSign } from "../../../lumen/viewer/static/palette.js";
import { toast } from "viewer/components.js";
import { tell } from "./messages.js";
import { Plan } from "./plan.js";
import { singleButton } from "./question.js";

const MOST_WARNINGS = 4;

export class HumanControls {
  #title = el("h3");
  #status = el("p.status");
  #warnings = el("div.warnings", { role: "status" });
  #builds = el("div.actions");
  #letters = new Map();
  #previews = 0;
  /** What was typed or clicked while the bots think, as `{label, act}`. It counts from the next round on. */
  #ahead = [];
  #known = 0;

  constructor(stage, live) {
    Object.assign(this, { stage, live });
    live.orders = () => this.plan.orders();
    stage.takesClick = (cell, event) => this.#click(cell, event);
    stage.board.overlays.push((painter) => stage.playhead.round === stage.replay.last && this.plan.draw(painter));
    this.#layOut();
    this.#addKeys();
    stage.addEventListener("load", () => this.#newGame());
    stage.addEventListener("select", () => this.#refresh());
    stage.playhead.on("round state", () => this.#refresh());
    stage.playhead.on("blocked", () => toast(tell("waitsForYou")));
    live.on("thinking", () => this.#refresh());
    live.on("failed", () => this.#forgetAhead());
    live.on("rounds", () => this.#nextRound());
  }

  get #isAtFront() {
    const { replay, playhead } = this.stage;
    return replay.waitsForPerson && playhead.goal >= replay.last;
  }

  /** The orders are in, and the bots are thinking. */
  get #isBusy() {
    return this.stage.replay.isThinking;
  }

  /** The selected ship, if it can be given an order now. */
  get #ship() {
    return this.#isAtFront ? this.plan.ships.find(({ id }) => id === this.stage.selection?.ship) : undefined;
  }

  /** An order that is typed ahead may be for a ship that is yet to be built or selected. */
  get #takesOrder() {
    return Boolean(this.#ship) || (this.#isAtFront && this.#isBusy);
  }

  #layOut() {
    for (const letter of "NWOES")
      this.#letters.set(
        letter,
        iconButton(letter, say(letter), () => this.#order(letter)),
      );
    for (const [letter, button] of this.#letters) button.style.gridArea = letter;
    const pad = el("div.pad", {}, [...this.#letters.values()]);
    this.#letters.set(
      "R",
      textButton(say("R"), () => this.#order("R")),
    );
    const others = el(
      "div.actions",
      {},
      this.#letters.get("R"),
      textButton(tell("nextShip"), () => this.#nextShip(1)),
    );
    // A further click while the bots think is impatience, unless orders were given in between.
    const isImpatient = () => this.#isBusy && [undefined, tell("endRound")].includes(this.#ahead.at(-1)?.label);
    const end = singleButton(tell("endRound"), () => isImpatient() || this.#endRound(), {
      class: "text-button primary",
    });
    const back = textButton(tell("toPresent"), () => this.stage.playhead.stopAt(Infinity));
    this.now = el(
      "div.now",
      {},
      el("div.controls", {}, pad, el("div", {}, others, this.#builds, end)),
      this.#status,
      this.#warnings,
    );
    this.past = el("div.pair", {}, tell("lookingBack"), back);
    this.element = el("section.human-controls.card", { hidden: true }, this.#title, this.now, this.past);
  }

  #addKeys() {
    const [atFront, hasShip] = [() => this.#isAtFront, () => this.#takesOrder];
    const order = (letter) => () => this.#order(letter);
    const steering = { arrowup: order("N"), arrowdown: order("S"), arrowleft: order("W"), arrowright: order("E") };
    const once = (act) => (event) => event.repeat || act();
    this.stage.shortcuts.add(tell("controls"), [
      { shown: ["←", "↑", "↓", "→"], text: tell("steerKeys"), keys: steering, when: hasShip },
      { shown: [tell("click")], text: tell("courseClick"), keys: {} },
      { shown: [`⇧ ${tell("click")}`], text: tell("courseToShip"), keys: {} },
      { shown: ["O"], text: tell("waitKey"), keys: { o: order("O") }, when: hasShip },
      { shown: ["R"], text: tell("relayKey"), keys: { r: order("R") }, when: hasShip },
      { shown: ["B"], text: tell("build"), keys: { b: once(() => this.#toggleBuild()) }, when: atFront },
      {
        shown: ["N"],
        text: tell("nextShip"),
        keys: { n: (event) => this.#nextShip(event.shiftKey ? -1 : 1) },
        when: atFront,
      },
      { shown: ["↵"], text: tell("endRound"), keys: { enter: once(() => this.#endRound()) }, when: atFront },
      {
        shown: ["Esc"],
        text: tell("forgetAhead"),
        keys: { escape: () => this.#forgetAhead() },
        when: () => this.#ahead.length > 0,
      },
    ]);
  }

  #newGame() {
    const { replay } = this.stage;
    [this.plan, this.#ahead, this.#known] = [new Plan(replay), [], replay.last];
    const label = (fleet) => [fleetSign(fleet), tell("build"), el("small", {}, number(replay.shipCost))];
    const button = (fleet) => singleButton(label(fleet), () => this.#toggleBuild(fleet), { value: fleet });
    fill(this.#builds, replay.seatsOfPersons.map(button));
    this.#planChanged();
    if (this.#isAtFront) this.#nextShip(1);
  }

  #nextRound() {
    const { replay, playhead } = this.stage;
    const before = this.#known;
    this.#known = replay.last;
    const ordered = replay.seatsOfPersons.filter((fleet) => replay.canOrder(before, fleet));
    if (!ordered.length && !replay.waitsForPerson) return;
    const hadShips = ordered.some((fleet) => replay.frames[before].fleets.ships[fleet] > 0);
    this.plan.nextRound();
    if (playhead.goal >= before || this.#ahead.length) {
      if (replay.isLive && !replay.waitsForPerson) playhead.play();
      else playhead.step(replay.last - Math.min(playhead.goal, replay.last));
    }
    if (!hadShips && this.#isAtFront) this.#selectShip(1);
    if (!replay.waitsForPerson) this.#ahead = [];
    while (this.#ahead.length && !this.#isBusy) this.#ahead.shift().act();
    this.#planChanged();
  }

  /** Does it now, or as soon as the bots have answered. */
  #whenDue(label, act) {
    if (this.#isBusy) this.#ahead.push({ label, act });
    else act();
    this.#planChanged();
  }

  #forgetAhead() {
    this.#ahead = [];
    this.#refresh();
  }

  #withShip(label, revise) {
    this.#whenDue(label, () => {
      if (this.#ship) return revise(this.#ship.id);
      this.#forgetAhead();
      toast(tell("shipGone"), "error");
    });
  }

  #click(cell, { shiftKey }) {
    if (!this.#isAtFront) return false;
    const own = this.plan.ships.find(({ x, y }) => x === cell.x && y === cell.y);
    if (own && !(shiftKey && this.#ship)) {
      this.#whenDue(say("ship", own), () => this.stage.select({ ship: own.id }));
    } else if (this.#ship || this.#ahead.length) {
      this.#withShip(say("cell", cell), (id) => this.plan.setCourse(id, cell));
    } else return false;
    return true;
  }

  #order(letter) {
    const isRepeated = this.#ahead.at(-1)?.label === say(letter);
    if (!isRepeated) this.#withShip(say(letter), (id) => this.plan.order(id, letter));
  }

  /** By default for the selected ship's fleet. */
  #toggleBuild(fleet) {
    this.#whenDue(tell("build"), () => this.plan.toggleBuild(fleet ?? this.#ship?.fleet ?? this.plan.replay.persons[0]));
  }

  #nextShip(direction) {
    this.#whenDue(tell("nextShip"), () => this.#selectShip(direction));
  }

  #selectShip(direction) {
    const { ships } = this.plan;
    const index = ships.findIndex(({ id }) => id === this.#ship?.id);
    const next = ships.at(index < 0 ? Math.min(0, direction) : (index + direction) % ships.length);
    if (next) this.stage.show(this.stage.replay.last, { ship: next.id });
  }

  #endRound() {
    this.#whenDue(tell("endRound"), () => this.stage.replay.grow(1));
  }

  async #planChanged() {
    const [{ replay, board }, asked] = [this.stage, ++this.#previews];
    this.plan.store();
    this.#refresh();
    board.invalidate();
    const frame = replay.waitsForPerson && !this.#isBusy && (await this.live.preview());
    if (asked !== this.#previews) return;
    const warnings = frame ? this.#warningsFor(replay.continuedBy(frame)) : [];
    fill(
      this.#warnings,
      warnings.length > 0 && [el("small", {}, tell("ifRivalsWait")), warnings.map((text) => el("p.alarm", {}, text))],
    );
  }

  #warningsFor(trial) {
    const expulsions = trial.frames.at(-1).expelled.map(({ why }) => tell("expels", { detail: local(why) }));
    return [...expulsions, ...incidents(trial, trial.last).map(({ text }) => text)].slice(0, MOST_WARNINGS);
  }

  #refresh() {
    const { replay } = this.stage;
    this.element.hidden = !replay.waitsForPerson;
    if (this.element.hidden || this.plan?.replay !== replay) return;
    this.now.hidden = !this.#isAtFront;
    this.past.hidden = !this.now.hidden;
    setText(this.#title, tell("yourTurn", { round: replay.firstRound + replay.last + 1 }));
    const ship = this.#ship;
    const letter = ship && this.plan.letterOf(ship);
    for (const [own, button] of this.#letters) Object.assign(button, { disabled: !this.#takesOrder, ariaPressed: own === letter });
    for (const button of this.#builds.children) {
      const fleet = Number(button.value);
      Object.assign(button, { hidden: !replay.persons.includes(fleet), ariaPressed: this.plan.builds.has(fleet) });
    }
    const ahead = this.#ahead.map(({ label }) => label).join(", ");
    if (this.#isBusy) return setText(this.#status, ahead ? tell("typedAhead", { ahead }) : tell("thinking"));
    if (!ship) return setText(this.#status, tell(this.plan.ships.length ? "chooseShip" : "noShip"));
    const course = this.plan.courses.get(ship.id);
    const order = course ? tell("course", { order: say(letter), ...course }) : say(letter);
    setText(this.#status, tell("order", { id: ship.id, order }));
  }
}
