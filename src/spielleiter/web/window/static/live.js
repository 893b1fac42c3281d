// The running game: a replay that asks for more rounds, and new games on request.

import { Replay } from "../../../lumen/viewer/static/replay.js";
import { toast } from "viewer/components.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";

class LiveReplay extends Replay {
  constructor({ film: replay, form }, grow) {
    super(replay);
    this.grow = grow;
    this.seatsOfPersons = form.wish.seats.flatMap((name, fleet) => (name === form.human ? fleet : []));
  }

  get isLive() {
    return !this.isOver;
  }

  get length() {
    return this.isOver ? this.last : this.planned;
  }

  /** The fleets that people still command. */
  get persons() {
    return this.isOver ? [] : this.seatsOfPersons.filter((fleet) => !this.expulsions.has(fleet));
  }

  get waitsForPerson() {
    return this.persons.length > 0;
  }
}

/** Events: "starting" and then "game" for a new game, "rounds" for more of it, "failed" and "saved". */
export class Live extends EventTarget {
  /** Gives people's orders for the coming round. */
  orders = () => ({});
  #queue = Promise.resolve();
  #wanted = 0;
  #fetching = false;

  constructor(snapshot) {
    super();
    this.#take(snapshot);
  }

  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
  }

  /** `revise(request)` gives what differs in the next game. Changes in quick succession build on each other. */
  start(revise) {
    this.#wanted = 0;
    this.dispatchEvent(new Event("starting"));
    this.#enqueue(async () => {
      const slow = setTimeout(() => toast(tell("starting")), 600);
      const reply = await ask("start", { ...this.form.wish, ...revise(this.form.wish) });
      clearTimeout(slow);
      this.#take(reply);
    });
  }

  save() {
    this.#enqueue(async () => {
      const reply = await ask("save", {});
      if (reply && !reply.saved) toast(tell("nothingToSave"));
      this.#take(reply);
    });
  }

  /** The frame that people's orders would give if the bots waited. */
  async preview() {
    return (await ask("preview", this.#playRequest()))?.frame;
  }

  #playRequest() {
    return { game: this.replay.id, seen: this.replay.last, orders: this.orders() };
  }

  #grow(count) {
    const { replay } = this;
    this.#wanted = Math.min(replay.planned, replay.last + count);
    if (this.#fetching) return;
    this.#fetching = true;
    this.#enqueue(async () => {
      while (this.replay === replay && replay.isLive && replay.last < this.#wanted) {
        this.#take(await ask("play", { ...this.#playRequest(), rounds: this.#wanted - replay.last }));
      }
      this.#fetching = false;
    });
  }

  #enqueue(task) {
    this.#queue = this.#queue.then(task);
  }

  #take(reply) {
    const announce = (name) => this.dispatchEvent(new Event(name));
    if (!reply) {
      this.#wanted = 0;
      return announce("failed");
    }
    if (reply.film) {
      this.form = reply.form;
      this.replay = new LiveReplay(reply, (count) => this.#grow(count));
      announce("game");
    }
    if (reply.frames) {
      this.replay.extend(reply.frames);
      announce("rounds");
    }
    if (reply.saved) {
      toast(tell("saved", { name: reply.saved }));
      announce("saved");
    }
    if (reply.error) toast(reply.error, "error");
  }
}
