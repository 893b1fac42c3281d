// The bar with play, step, the timeline and the speed.

import { el, fill, setText } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { number } from "./language.js";
import { t } from "./messages.js";

/** `marks` lies over the timeline, and `extras` stand beside the speed. */
export function transport(playhead, marks = null, extras = []) {
  const toggle = iconButton("play", t("play"), () => playhead.toggle());
  toggle.classList.add("primary");
  const slider = el("input", { type: "range", min: 0, "aria-label": t("timeline") });
  slider.addEventListener("input", () => {
    playhead.seek(slider.valueAsNumber);
    showTime();
  });
  const timeline = el("div.timeline", {}, el("div.track"), marks, slider);
  const [current, total] = [el("b", { id: "round" }), el("span")];
  const speed = el(
    "select",
    { "aria-label": t("speed"), title: t("speed"), onchange: () => playhead.setSpeed(Number(speed.value)) },
    playhead.speeds.map((value) => el("option", { value }, t("perSecond", { count: number(value) }))),
  );

  function showTime() {
    const { source, round } = playhead;
    slider.value = round;
    timeline.style.setProperty("--played", round / (source.length || 1));
    setText(current, String(source.firstRound + round));
  }

  function showState() {
    const { source, isRunning } = playhead;
    const name = isRunning ? "pause" : "play";
    if (toggle.dataset.shows !== name) {
      toggle.dataset.shows = name;
      toggle.title = toggle.ariaLabel = t(name);
      fill(toggle, icon(name));
    }
    slider.max = source.length;
    if (speed.value !== String(playhead.speed)) speed.value = playhead.speed;
    timeline.style.setProperty("--known", source.last / (source.length || 1));
    setText(total, ` / ${source.firstRound + source.length}`);
    current.style.minWidth = `${String(source.firstRound + source.length).length}ch`;
    showTime();
  }

  playhead.on("round", showTime);
  playhead.on("state", showState);
  showState();
  return el(
    "footer.transport",
    {},
    el(
      "div.buttons",
      {},
      iconButton("first", t("first"), () => playhead.stopAt(0)),
      iconButton("back", t("back"), () => playhead.step(-1)),
      toggle,
      iconButton("forward", t("forward"), () => playhead.step(1)),
      iconButton("last", t("last"), () => playhead.stopAt(Infinity)),
    ),
    el("div.counter", {}, el("small", {}, t("round")), current, total),
    timeline,
    el("div.buttons", {}, extras, speed),
  );
}

export function playbackKeys(playhead) {
  const step = (direction) => (event) => {
    // A held key keeps pace with a running game, so that the game stops when the key is let go.
    if (event.repeat && direction > 0 && playhead.goal > playhead.source.last) return;
    playhead.step(direction * (event.shiftKey ? 10 : 1));
  };
  return [
    { shown: [t("space")], text: t("playOrPause"), keys: { " ": () => playhead.toggle() } },
    { shown: ["←", "→"], text: t("step"), keys: { arrowleft: step(-1), arrowright: step(1) } },
    { shown: ["⇧ ←", "⇧ →"], text: t("leap"), keys: {} },
    {
      shown: ["↑", "↓"],
      text: t("changeSpeed"),
      keys: { arrowup: () => playhead.changeSpeed(1), arrowdown: () => playhead.changeSpeed(-1) },
    },
    { shown: [t("home")], text: t("first"), keys: { home: () => playhead.stopAt(0) } },
    { shown: [t("end")], text: t("last"), keys: { end: () => playhead.stopAt(Infinity) } },
  ];
}
