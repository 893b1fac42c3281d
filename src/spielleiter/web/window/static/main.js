// The window: the viewer's stage, with a running game on it.

import { boot } from "viewer/boot.js";
import { icon, textButton } from "viewer/icons.js";
import { Stage } from "../../../lumen/viewer/static/stage.js";
import { t } from "viewer/messages.js";
import { HumanControls } from "./human_controls.js";
import { Live } from "./live.js";
import { tell } from "./messages.js";
import { randomSeed, rulesForm, seatChoices } from "./rules_form.js";
import { savedGames } from "./saved.js";

boot((snapshot) => {
  const live = new Live(snapshot);
  const buttons = [
    textButton([icon("again"), tell("again")], () => live.start(() => ({})), { title: tell("againHint") }),
    textButton(tell("newMap"), () => live.start(() => ({ seed: randomSeed() }))),
  ];
  const seats = seatChoices(live);
  const stage = new Stage(live.replay, { buttons, nameOf: (_, fleet) => seats[fleet] });
  const { playhead } = stage;
  stage.tabs.add(t("rules"), rulesForm(live));
  stage.tabs.add(tell("games"), savedGames(live));
  stage.aside.prepend(new HumanControls(stage, live).element);

  function load() {
    const focused = document.activeElement;
    stage.load(live.replay, live.replay.last);
    focused.focus(); // A seat's choice has moved to a new card.
  }
  live.on("game", load);
  live.on("rounds", () => playhead.grown());
  live.on("starting", () => playhead.pause());
  live.on("failed", () => playhead.stopAt(playhead.round));
  load();
  return stage;
});
