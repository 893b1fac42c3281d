// The window: the viewer's stage, with a running game on it.

import { boot } from "../../viewer/static/boot.js";
import { icon, textButton } from "../../viewer/static/icons.js";
import { Stage } from "../../viewer/static/lumen/stage.js";
import { t } from "../../viewer/static/messages.js";
import { Helm } from "./helm.js";
import { Live } from "./live.js";
import { tell } from "./messages.js";
import { randomSeed, rulesForm, seatChoices } from "./rules_form.js";
import { savedGames } from "./saved.js";

boot((whole) => {
  const live = new Live(whole);
  const buttons = [
    textButton([icon("again"), tell("again")], () => live.start(() => ({})), { title: tell("againHint") }),
    textButton(tell("newMap"), () => live.start(() => ({ seed: randomSeed() }))),
  ];
  const seats = seatChoices(live);
  const stage = new Stage(live.film, { buttons, nameOf: (_, fleet) => seats[fleet] });
  const { playhead } = stage;
  stage.tabs.add(t("rules"), rulesForm(live));
  stage.tabs.add(tell("games"), savedGames(live));
  stage.aside.prepend(new Helm(stage, live).element);

  function load() {
    const focused = document.activeElement;
    stage.load(live.film, live.film.last);
    focused.focus(); // A seat's choice has moved to a new card.
  }
  live.on("game", load);
  live.on("rounds", () => playhead.grown());
  live.on("starting", () => playhead.pause());
  live.on("failed", () => playhead.stopAt(playhead.round));
  load();
  return stage;
});
