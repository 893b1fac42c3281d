// The window: the viewer's stage, with a running game on it.

import { boot } from "viewer/boot.js";
import { el } from "viewer/dom.js";
import { icon } from "viewer/icons.js";
import { Stage } from "../../../lumen/viewer/static/stage.js";
import { t } from "viewer/messages.js";
import { HumanControls } from "./human_controls.js";
import { Live } from "./live.js";
import { tell } from "./messages.js";
import { personOut } from "./person_out.js";
import { singleButton } from "./question.js";
import { randomSeed, rulesForm, seatChoices } from "./rules_form.js";
import { savedGames } from "./saved.js";

const LONG_WAIT_MILLISECONDS = 3000;

/** Says why nothing moves, once a round takes long. */
function longWait(live) {
  const element = el("p.long-wait.card", { role: "status", hidden: true }, tell("longWait"));
  let timer = null;
  live.on("thinking rounds game failed", ({ type }) => {
    if (type !== "thinking" && live.replay.isThinking) return;
    clearTimeout(timer);
    element.hidden = true;
    if (type === "thinking") timer = setTimeout(() => (element.hidden = false), LONG_WAIT_MILLISECONDS);
  });
  return element;
}

boot((snapshot) => {
  const live = new Live(snapshot);
  const buttons = [
    singleButton([icon("again"), tell("again")], () => live.start(() => ({})), { title: tell("againHint") }),
    singleButton(tell("newMap"), () => live.start(() => ({ seed: randomSeed() }))),
  ];
  const seats = seatChoices(live);
  const stage = new Stage(live.replay, { buttons, nameOf: (_, fleet) => seats[fleet] });
  const { playhead } = stage;
  stage.tabs.add(t("rules"), rulesForm(live));
  stage.tabs.add(tell("games"), savedGames(live));
  stage.aside.prepend(new HumanControls(stage, live).element, personOut(live));
  stage.board.canvas.after(longWait(live));

  function load() {
    const focused = document.activeElement;
    stage.load(live.replay, live.replay.last);
    focused.focus(); // A seat's choice has moved to a new card.
  }
  live.on("game", load);
  live.on("rounds", () => playhead.grown());
  live.on("starting", () => playhead.pause());
  live.on("failed", () => playhead.stopAt(playhead.round));
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) live.catchUp();
    else if (playhead.playing) live.replay.grow(0);
  });
  load();
  return stage;
});
