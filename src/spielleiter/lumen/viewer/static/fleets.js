// A card for each fleet with its figures so far, and the ranks after the last round.

import { el, fill, setText } from "viewer/dom.js";
import { iconButton } from "viewer/icons.js";
import { number } from "viewer/language.js";
import { t } from "viewer/messages.js";
import { expulsionText } from "viewer/components.js";
import { say } from "./messages.js";
import { FLEET_COLOURS, fleetSign } from "./palette.js";

const TOTALS = ["mined", "bonus", "fuel", "lost"];

function whyOut(replay, round, fleet) {
  const expulsion = replay.expulsions.get(fleet);
  if (expulsion?.round <= round) return expulsionText(expulsion, replay.firstRound + expulsion.round);
  return replay.frames[round].fleets.out[fleet] ? say("eliminated") : "";
}

function fleetCard(replay, fleet, name) {
  const [rank, bank, line, out] = [
    el("span.place"),
    el("b.bank", { title: say("bank") }),
    el("p.quiet"),
    el("p.alarm"),
  ];
  const cells = TOTALS.map((key) => ({ key, value: el("dd", { "data-figure": key }) }));
  const total = ({ key, value }) =>
    el("div", { title: key === "lost" && say("lostHint") }, el("dt", {}, say(key)), value);
  const element = el(
    "article.fleet.card",
    { style: `--colour:${FLEET_COLOURS[fleet]}` },
    el("header", {}, fleetSign(fleet), name, bank),
    el("div.pair", {}, line, rank),
    el("dl.totals", {}, cells.map(total)),
    out,
  );
  function refresh(round) {
    const { fleets } = replay.frames[round];
    const figure = (column) => number(fleets[column][fleet]);
    setText(bank, figure("bank"));
    setText(rank, figure("rank"));
    rank.title = t("rank", { rank: figure("rank") });
    setText(line, say("fleetLine", { ships: figure("ships"), wrecks: figure("wrecks"), cargo: figure("cargo") }));
    for (const { key, value } of cells) setText(value, figure(key));
    setText(out, whyOut(replay, round, fleet));
    out.dataset.atEnd = whyOut(replay, replay.last, fleet);
  }
  return { element, refresh };
}

export const plainName = (replay, fleet) => el("span.name", { title: replay.players[fleet] }, replay.players[fleet]);

/** `nameOf(replay, fleet)` makes the element that names a fleet. */
export function fleetsPanel(stage, nameOf) {
  const element = el("div.fleets");
  let cards = [];
  return {
    element,
    load(replay) {
      cards = replay.players.map((_, fleet) => fleetCard(replay, fleet, nameOf(replay, fleet)));
      fill(
        element,
        cards.map((card) => card.element),
      );
    },
    refresh: () => cards.forEach((card) => card.refresh(stage.playhead.round)),
  };
}

export function finalRanks(stage) {
  const element = el("section.result", { hidden: true, "aria-label": t("finalRanks") });
  return {
    element,
    refresh() {
      const { replay, playhead } = stage;
      const { over, fleets } = replay.frames[playhead.round];
      element.hidden = !over;
      if (!over) return;
      const ranked = replay.players.map((_, fleet) => fleet);
      ranked.sort((one, other) => fleets.rank[one] - fleets.rank[other]);
      const row = (fleet) => {
        const out = whyOut(replay, playhead.round, fleet);
        return el(
          fleets.rank[fleet] === 1 ? "li.winner" : "li",
          {},
          el("span.place", {}, fleets.rank[fleet]),
          fleetSign(fleet),
          plainName(replay, fleet),
          el("b", {}, number(fleets.score[fleet])),
          out && el("p.alarm", {}, out),
        );
      };
      const close = iconButton("close", t("close"), () => (element.hidden = true));
      fill(element, el("header", {}, el("h2", {}, t("finalRanks")), close), el("ol.ranks", {}, ranked.map(row)));
    },
  };
}
