// The running game: a replay that asks for more rounds, and new games on request.

import { Replay } from "../../../lumen/viewer/static/replay.js";
import { toast } from "viewer/components.js";
import { local } from "viewer/language.js";
import { tell } from "./messages.js";
import { mayEndGame } from "./question.js";
import { ask } from "./server.js";

class LiveReplay extends Replay {
  /** The round up to which the game is to be played. */
  wanted = 0;
  /** Whether a round has been asked for and is not here yet. */
  isThinking = false;

  constructor({ film: replay, form }, playOn) {
    super(replay);
    this.playOn = playOn;
    this.seatsOfPersons = form.wish.seats.flatMap((name, fleet) => (name === form.human ? fleet : []));
    this.players = this.players.map((name) => (name === form.human ? tell("person") : name));
    this.shipCost = this.rules.find(({ name }) => name === "ship_cost").value;
  }

  get isLive() {
    return !this.isOver;
  }

  get length() {
    return this.isOver ? this.last : this.planned;
  }

  /** Whether a fleet is in the game after this round, and has a ship or the money for one. */
  canOrder(round, fleet) {
    const { out, ships, bank } = this.frames[round].fleets;
    return !out[fleet] && (ships[fleet] > 0 || bank[fleet] >= this.shipCost);
  }

  /** The fleets that people still command. */
  get persons() {
    return this.isOver ? [] : this.seatsOfPersons.filter((fleet) => this.canOrder(this.last, fleet));
  }

  get waitsForPerson() {
    return this.persons.length > 0;
  }

  /** Asks for so many more rounds, in place of those that it asked for before. */
  grow(count) {
    this.wanted = Math.min(this.planned, this.last + count);
    this.playOn();
  }
}

/**
 * Events: "starting" and then "game" for a new game, "thinking" and then "rounds" for more of it, "saved",
 * and "failed" when what was asked for has not been done.
 */
export class Live extends EventTarget {
  /** Gives people's orders for the coming round. */
  orders = () => ({});
  #changes = Promise.resolve();
  /** Rises when the changes that wait no longer count: the page was out of date, or the person keeps their game. */
  #generation = 0;

  constructor(snapshot) {
    super();
    this.#take(snapshot);
  }

  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
  }

  /** `revise(request)` gives what differs in the next game. Changes in quick succession build on each other. */
  start(revise) {
    this.#replaceGame("start", () => ({ ...this.form.wish, ...revise(this.form.wish) }));
  }

  /** A new game that goes on from the end of the saved game `{name}`, or from a `{round}` of this one. */
  resume(from) {
    this.#replaceGame("resume", () => from);
  }

  #replaceGame(path, request) {
    const generation = this.#generation;
    this.#announce("starting");
    this.#changes = this.#changes.then(async () => {
      if (generation === this.#generation && !(await mayEndGame(this.replay))) this.#generation++;
      if (generation !== this.#generation) return this.#announce("failed");
      const slow = setTimeout(() => toast(tell("starting")), 1000);
      const reply = await ask(path, { ...request(), ...this.#shown });
      clearTimeout(slow);
      this.#take(reply);
    });
  }

  save() {
    this.#changes = this.#changes.then(async () => {
      const reply = await ask(`save?game=${this.replay.id}`, {});
      if (reply?.saved === null) toast(tell("nothingToSave"));
      this.#take(reply);
    });
  }

  /** The frame that people's orders would give if the bots waited. */
  async preview() {
    return (await ask("preview", { ...this.#shown, orders: this.orders() }))?.frame;
  }

  /** Fetches what another tab has played or started. */
  catchUp() {
    if (!this.replay.isThinking) this.#play({ rounds: 0 }, "otherGame");
  }

  get #shown() {
    return { game: this.replay.id, seen: this.replay.last };
  }

  async #playOn() {
    const { replay } = this;
    if (replay.isThinking || replay.isOver || replay.last >= replay.wanted) return;
    replay.isThinking = true;
    this.#announce("thinking");
    await this.#play({ rounds: replay.wanted - replay.last, orders: this.orders(), mark_stale: replay.waitsForPerson });
    this.#playOn();
  }

  async #play(request, notice) {
    const [{ replay }, shown] = [this, this.#shown];
    const reply = await ask("play", { ...shown, ...request });
    if (reply?.film) await this.#changes; // The other game may be one that this page has started meanwhile.
    if (request.rounds) replay.isThinking = false;
    reply?.frames?.splice(0, replay.last - shown.seen);
    if (replay === this.replay) this.#take(reply, notice);
  }

  #announce(name) {
    this.dispatchEvent(new Event(name));
  }

  #take(reply, notice = "stale") {
    if (!reply || reply.stale) this.replay.wanted = 0;
    if (reply?.stale) this.#generation++;
    if (reply?.film) {
      this.form = reply.form;
      this.replay = new LiveReplay(reply, () => this.#playOn());
      this.#announce("game");
      if (!reply.ready) ask("ready"); // Shows the cause if a bot fails to build.
    }
    // Before "rounds", so that no orders that were typed ahead are given in a position that nobody has seen.
    if (!reply || reply.stale) this.#announce("failed");
    if (reply?.frames?.length) {
      this.replay.extend(reply.frames);
      if (this.replay.waitsForPerson) this.replay.wanted = 0;
      this.#announce("rounds");
    }
    if (reply?.saved) {
      toast(tell("saved", { name: reply.saved }));
      this.#announce("saved");
    }
    if (reply?.continues) toast(tell("playsOn", { name: reply.continues }));
    if (reply?.stale) toast(tell(notice), notice === "stale" ? "error" : "note");
    if (reply?.cause) toast(local(reply.cause), "error");
  }
}
