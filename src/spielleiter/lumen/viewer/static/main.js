// The viewer of a Lumen replay.

import { boot, followAddress } from "viewer/boot.js";
import { t } from "viewer/messages.js";
import { rulesList } from "viewer/components.js";
import { Replay } from "./replay.js";
import { Stage } from "./stage.js";

boot((data) => {
  const replay = new Replay(data);
  const stage = new Stage(replay);
  stage.tabs.add(t("rules"), { element: rulesList(replay) });
  stage.load(replay, 0);
  followAddress(stage.playhead);
  return stage;
});
