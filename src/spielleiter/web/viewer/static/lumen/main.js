// The viewer of a Lumen replay.

import { boot, followAddress } from "../boot.js";
import { t } from "../messages.js";
import { rulesList } from "../parts.js";
import { Film } from "./film.js";
import { Stage } from "./stage.js";

boot((data) => {
  const film = new Film(data);
  const stage = new Stage(film);
  stage.tabs.add(t("rules"), { element: rulesList(film) });
  stage.load(film, 0);
  followAddress(stage.playhead);
  return stage;
});
