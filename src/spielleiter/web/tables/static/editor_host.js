// Runs a game's `OrderEditor` on a page. The texts stay the only truth: the server makes each change to them, and
// describes them again after each change and after typing.
//
// The game's editor.js exports `start(editor)` and gets an `Editor`. It fills `editor.controls`, may take over
// `editor.board`, reads `setup`, `view`, `seat` (whose text is edited), `ownSeat` (null for a spectator), `canUndo` and
// `isBusy`, and calls `edit`, `undo` and `chooseSeat`.
// It returns a function, which is called whenever one of these has changed.
const DEBOUNCE_MS = 250;

export class Editor {
  #page;
  #holder = document.getElementById("editor");
  #notice = this.#holder.querySelector(".notice");
  #queue = Promise.resolve();
  #waiting = 0;
  #history = [];
  #described = "";
  #timer;
  #show = () => {};
  #isStopped = false;

  // `page` has `seat`, `ownSeat`, each `request`'s fixed fields, `texts()`, `write(seat, text)`, perhaps `seatChosen()`.
  constructor(page) {
    this.#page = page;
    this.seat = page.seat;
    this.ownSeat = page.ownSeat;
    this.controls = this.#holder.lastElementChild;
    this.board = document.getElementById("board");
  }

  // Resolves to the problem, if there is one. The page then stays as it is without an editor.
  start() {
    return this.#enqueue(async () => {
      const [script, answer] = await Promise.all([import(this.#scriptAddress()), this.#ask({ setup: true })]);
      if (this.#isStopped) return;
      Object.assign(this, answer);
      this.#holder.hidden = false;
      this.#show = script.start(this);
    });
  }

  stop() {
    this.#isStopped = true;
    this.#show = () => {};
  }

  get isBusy() {
    return this.#waiting > 0;
  }

  // Not after typing, which would be lost.
  get canUndo() {
    const last = this.#history.at(-1);
    return Boolean(last) && this.#page.texts()[last.seat] === last.after;
  }

  settled() {
    return this.#queue;
  }

  chooseSeat(seat) {
    this.seat = seat;
    this.#page.seatChosen?.();
    this.#show();
  }

  edit(change) {
    const seat = this.seat;
    return this.#enqueue(async () => {
      let sent, answer;
      // What is typed while the server answers must not be overwritten.
      do {
        sent = this.#page.texts()[seat];
        answer = await this.#ask({ seat, change });
      } while (sent !== this.#page.texts()[seat]);
      this.replace(seat, answer.text);
      this.#described = JSON.stringify({ ...JSON.parse(this.#described), [seat]: answer.text });
      this.view = answer.view;
    });
  }

  // Puts a text in the place of the seat's, so that it can be undone.
  replace(seat, after) {
    const before = this.#page.texts()[seat];
    if (before === after) return;
    this.#history.push({ seat, before, after });
    this.#page.write(seat, after);
  }

  undo() {
    return this.#enqueue(async () => {
      if (!this.canUndo) return;
      const { seat, before } = this.#history.pop();
      this.#page.write(seat, before);
      await this.#describe();
    });
  }

  typed() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#isDescribed() || this.#enqueue(() => this.#describe()), DEBOUNCE_MS);
  }

  // Resolves to the server's answer about the page's texts, or rejects with an error that players can read.
  async post(fields) {
    const request = JSON.stringify({ ...this.#page.request, texts: this.#page.texts(), ...fields });
    const options = { method: "POST", body: new URLSearchParams({ request }) };
    const response = await fetch(this.#holder.dataset.api, options).catch(() => null);
    if (response?.ok) return response.json();
    throw new Error([409, 422].includes(response?.status) ? (await response.json()).error : this.#holder.dataset.offline);
  }

  async #ask(fields) {
    const texts = JSON.stringify(this.#page.texts());
    const answer = await this.post(fields);
    this.#described = texts;
    return answer;
  }

  #isDescribed() {
    return this.#isStopped || this.#described === JSON.stringify(this.#page.texts());
  }

  async #describe() {
    this.view = (await this.#ask({})).view;
  }

  #scriptAddress() {
    return new URL(this.#holder.dataset.script, location).href;
  }

  // One request at a time, so that each change is made to the result of the one before.
  #enqueue(job) {
    this.#waiting++;
    this.#holder.setAttribute("aria-busy", "true");
    this.#queue = this.#queue
      .then(job)
      .then(() => "", (error) => error.message)
      .then((problem) => {
        this.#notice.textContent = problem;
        this.#notice.hidden = !problem;
        if (--this.#waiting === 0) this.#holder.removeAttribute("aria-busy");
        this.#show();
        return problem;
      });
    return this.#queue;
  }
}
