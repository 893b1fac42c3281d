// The running game: a film that asks for more rounds, and new games on request.

import { Film } from "../../viewer/static/lumen/film.js";
import { toast } from "../../viewer/static/parts.js";
import { tell } from "./messages.js";
import { ask } from "./server.js";

class LiveFilm extends Film {
  constructor({ film, form }, grow) {
    super(film);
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

  constructor(whole) {
    super();
    this.#take(whole);
  }

  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
  }

  /** `revise(wish)` gives what differs in the next game. Changes in quick succession build on each other. */
  start(revise) {
    this.#wanted = 0;
    this.dispatchEvent(new Event("starting"));
    this.#inTurn(async () => {
      const slow = setTimeout(() => toast(tell("starting")), 600);
      const reply = await ask("start", { ...this.form.wish, ...revise(this.form.wish) });
      clearTimeout(slow);
      this.#take(reply);
    });
  }

  save() {
    this.#inTurn(async () => {
      const reply = await ask("save", {});
      if (reply && !reply.saved) toast(tell("nothingToSave"));
      this.#take(reply);
    });
  }

  /** The frame that people's orders would give if the bots waited. */
  async preview() {
    return (await ask("preview", this.#turn()))?.frame;
  }

  #turn() {
    return { game: this.film.id, seen: this.film.last, orders: this.orders() };
  }

  #grow(count) {
    const { film } = this;
    this.#wanted = Math.min(film.planned, film.last + count);
    if (this.#fetching) return;
    this.#fetching = true;
    this.#inTurn(async () => {
      while (this.film === film && film.isLive && film.last < this.#wanted) {
        this.#take(await ask("play", { ...this.#turn(), rounds: this.#wanted - film.last }));
      }
      this.#fetching = false;
    });
  }

  #inTurn(task) {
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
      this.film = new LiveFilm(reply, (count) => this.#grow(count));
      announce("game");
    }
    if (reply.frames) {
      this.film.extend(reply.frames);
      announce("rounds");
    }
    if (reply.saved) {
      toast(tell("saved", { name: reply.saved }));
      announce("saved");
    }
    if (reply.error) toast(reply.error, "error");
  }
}
