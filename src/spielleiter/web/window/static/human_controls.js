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

const MOST_WARNINGS = 4;

export class HumanControls {
  #title = el("h3");
  #status = el("p.status");
  #warnings = el("div.warnings", { role: "status" });
  #builds = el("div.actions");
  #letters = new Map();
  #previews = 0;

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
    live.on("rounds", () => {
      this.plan.nextRound();
      this.#planChanged();
    });
  }

  get #isAtFront() {
    const { replay, playhead } = this.stage;
    return replay.waitsForPerson && playhead.goal >= replay.last;
  }

  /** The orders are in, and the bots are thinking. */
  get #isBusy() {
    return this.stage.playhead.goal > this.stage.replay.last;
  }

  /** The selected ship, if it can be given an order now. */
  get #ship() {
    return this.#isAtFront ? this.plan.ships.find(({ id }) => id === this.stage.selection?.ship) : undefined;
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
    const end = textButton(tell("endRound"), () => this.#endRound(), { class: "text-button primary" });
    const back = textButton(tell("toPresent"), () => this.stage.playhead.stopAt(Infinity));
    this.now = el(
      "div.now",
      {},
      this.#status,
      el("div.controls", {}, pad, el("div", {}, others, this.#builds, end)),
      this.#warnings,
    );
    this.past = el("div.pair", {}, tell("lookingBack"), back);
    this.element = el("section.human-controls.card", { hidden: true }, this.#title, this.now, this.past);
  }

  #addKeys() {
    const [atFront, hasShip] = [() => this.#isAtFront, () => Boolean(this.#ship)];
    const order = (letter) => () => this.#order(letter);
    const steering = { arrowup: order("N"), arrowdown: order("S"), arrowleft: order("W"), arrowright: order("E") };
    const build = () => this.#toggleBuild(this.#ship?.fleet ?? this.stage.replay.persons[0]);
    this.stage.shortcuts.add(tell("controls"), [
      { shown: ["←", "↑", "↓", "→"], text: tell("steerKeys"), keys: steering, when: hasShip },
      { shown: [tell("click")], text: tell("courseClick"), keys: {} },
      { shown: [`⇧ ${tell("click")}`], text: tell("courseToShip"), keys: {} },
      { shown: ["O"], text: tell("waitKey"), keys: { o: order("O") }, when: hasShip },
      { shown: ["R"], text: tell("relayKey"), keys: { r: order("R") }, when: hasShip },
      { shown: ["B"], text: tell("build"), keys: { b: build }, when: atFront },
      {
        shown: ["N"],
        text: tell("nextShip"),
        keys: { n: (event) => this.#nextShip(event.shiftKey ? -1 : 1) },
        when: atFront,
      },
      { shown: ["↵"], text: tell("endRound"), keys: { enter: () => this.#endRound() }, when: atFront },
    ]);
  }

  #newGame() {
    const { replay } = this.stage;
    this.plan = new Plan(replay);
    const price = number(replay.rules.find(({ name }) => name === "ship_cost").value);
    const button = (fleet) =>
      textButton([fleetSign(fleet), tell("build"), el("small", {}, price)], () => this.#toggleBuild(fleet), {
        value: fleet,
      });
    fill(this.#builds, replay.persons.map(button));
    this.#planChanged();
    if (this.#isAtFront) this.#nextShip(1);
  }

  #click(cell, { shiftKey }) {
    const ship = this.#ship;
    const other = this.plan.ships.find(({ x, y }) => x === cell.x && y === cell.y);
    if (!ship || (other && !shiftKey)) return false;
    this.#change(() => this.plan.setCourse(ship.id, cell));
    return true;
  }

  #order(letter) {
    this.#change(() => this.plan.order(this.#ship.id, letter));
  }

  #toggleBuild(fleet) {
    this.#change(() => this.plan.toggleBuild(fleet));
  }

  #change(revise) {
    if (this.#isBusy) return;
    revise();
    this.#planChanged();
  }

  #nextShip(direction) {
    const { ships } = this.plan;
    const index = ships.findIndex(({ id }) => id === this.#ship?.id);
    if (ships.length && !this.#isBusy)
      this.stage.show(this.stage.replay.last, { ship: ships.at((index + direction) % ships.length).id });
  }

  #endRound() {
    if (!this.#isBusy) this.stage.playhead.endRound();
  }

  async #planChanged() {
    const [{ replay, board }, asked] = [this.stage, ++this.#previews];
    this.#refresh();
    board.invalidate();
    const frame = replay.waitsForPerson && (await this.live.preview());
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
    this.now.ariaBusy = this.#isBusy;
    this.past.hidden = !this.now.hidden;
    setText(this.#title, tell("yourTurn", { round: replay.last + 1 }));
    const ship = this.#ship;
    const letter = ship && this.plan.letterOf(ship);
    for (const [own, button] of this.#letters) Object.assign(button, { disabled: !ship, ariaPressed: own === letter });
    for (const button of this.#builds.children) button.ariaPressed = this.plan.builds.has(Number(button.value));
    if (!ship) return setText(this.#status, tell(this.plan.ships.length ? "chooseShip" : "noShip"));
    const course = this.plan.courses.get(ship.id);
    const order = course ? tell("course", { order: say(letter), ...course }) : say(letter);
    setText(this.#status, tell("order", { id: ship.id, order }));
  }
}
