// Where in the game we are. At a whole `time` n, round n has been played; in between, it is being animated.
//
// The `source` has `last` (rounds at hand), `length` (rounds planned) and `firstRound`.
// A running game also has `isLive`, `waitsForPerson` and `grow(count)`, which replaces the count asked for before.
// Events: "time", "round", "state", and "blocked" when only a person can go on.
// Nothing runs while nothing moves.

import { clamp } from "./dom.js";

const STEP_SPEED = 6;
// A running game is played this far ahead of the picture, so that the picture does not wait for it.
const LEAD_SECONDS = 0.2;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Playhead extends EventTarget {
  time = 0;
  playing = false;
  #goal = 0;
  #lastTick = null;

  constructor(source, speeds, speed) {
    super();
    Object.assign(this, { source, speeds, speed });
  }

  get round() {
    return Math.ceil(this.time);
  }

  /** How far the round's animation has come, up to 1. */
  get progress() {
    return reducedMotion.matches ? 1 : 1 - (this.round - this.time);
  }

  /** The round at which it will come to rest, as far as that is known. */
  get goal() {
    return this.playing ? this.round : this.#goal;
  }

  /** It plays, or a running game has several steps yet to play. Either can be paused. */
  get isRunning() {
    return this.playing || Boolean(this.#growsByItself && this.#goal > this.source.last + 1);
  }

  get #lead() {
    return Math.ceil(this.speed * LEAD_SECONDS);
  }

  get #growsByItself() {
    return this.source.isLive && !this.source.waitsForPerson;
  }

  on(names, listener) {
    for (const name of names.split(" ")) this.addEventListener(name, listener);
  }

  load(source, round) {
    this.source = source;
    this.time = this.#goal = round;
    this.playing = false;
    this.#tell("state", "round", "time");
  }

  play() {
    if (this.time === this.source.last && !this.#growsByItself) {
      if (this.source.isLive) return this.step(1);
      this.seek(0);
    }
    this.#setPlaying(true);
  }

  pause() {
    if (!this.isRunning) return;
    this.#goal = this.round;
    this.#setPlaying(false);
  }

  toggle() {
    return this.isRunning ? this.pause() : this.play();
  }

  seek(round) {
    const wasStepping = this.isRunning && !this.playing;
    this.#goal = clamp(Math.round(round), 0, this.source.last);
    this.#growToGoal();
    this.#moveTo(this.#goal);
    if (wasStepping) this.#tell("state");
  }

  stopAt(round) {
    this.seek(round);
    this.#setPlaying(false);
  }

  step(rounds) {
    // Steps that a running game has yet to play add up.
    const pending = this.#growsByItself && rounds > 0;
    this.#goal = Math.max(0, (pending ? this.goal : Math.min(this.goal, this.source.last)) + rounds);
    if (this.#goal > this.source.last && !this.#growsByItself) {
      this.#goal = this.source.last;
      if (this.source.isLive) this.#tell("blocked");
    }
    this.#setPlaying(false);
  }

  setSpeed(speed) {
    this.speed = speed;
    this.#tell("state");
  }

  changeSpeed(notches) {
    this.setSpeed(this.speeds[clamp(this.speeds.indexOf(this.speed) + notches, 0, this.speeds.length - 1)]);
  }

  /** The source has more rounds now. */
  grown() {
    this.#tell("state");
    this.#wake();
  }

  /** Also calls off the rounds that were asked for beyond it. */
  #growToGoal() {
    if (this.#growsByItself) this.source.grow(Math.max(0, this.goal - this.source.last));
  }

  #setPlaying(playing) {
    this.playing = playing;
    this.#growToGoal();
    this.#tell("state");
    this.#wake();
  }

  #wake() {
    if (this.#lastTick !== null) return;
    this.#lastTick = performance.now();
    requestAnimationFrame(() => this.#tick());
  }

  #tick() {
    const now = performance.now();
    // A hidden tab gets no ticks, and should not leap when it is shown again.
    const seconds = Math.min(0.1, (now - this.#lastTick) / 1000);
    const target = this.playing ? this.source.last : Math.min(this.#goal, this.source.last);
    const way = target - this.time;
    const stride = seconds * (this.playing ? this.speed : Math.max(STEP_SPEED, Math.abs(way) * 12));
    this.#moveTo(Math.abs(way) <= stride ? target : this.time + Math.sign(way) * stride);
    if (this.playing && this.#growsByItself && this.source.last - this.time < this.#lead) this.source.grow(this.#lead);
    if (this.time !== target) {
      this.#lastTick = now;
      return requestAnimationFrame(() => this.#tick());
    }
    this.#lastTick = null;
    if (this.playing && !this.#growsByItself) {
      this.#goal = target;
      this.#setPlaying(false);
    }
  }

  #moveTo(time) {
    if (time === this.time) return;
    const before = this.round;
    this.time = time;
    if (this.round !== before) this.#tell("round");
    this.#tell("time");
    if (this.playing) this.#wake();
  }

  #tell(...names) {
    for (const name of names) this.dispatchEvent(new Event(name));
  }
}
