// The list of saved games.

import { el, fill } from "viewer/dom.js";
import { icon, textButton } from "viewer/icons.js";
import { language, local, number } from "viewer/language.js";
import { t } from "viewer/messages.js";
import { profileTitle } from "viewer/components.js";
import { tell } from "./messages.js";
import { singleButton } from "./question.js";
import { ask } from "./server.js";

const moment = new Intl.DateTimeFormat(language === "de" ? "de" : "en-GB", { dateStyle: "medium", timeStyle: "short" });

function entry(live, { name, saved, cause, profile, seed, rounds, finished, resumable, seats }) {
  if (cause) return el("li", {}, el("div", {}, el("b", {}, name), el("p.alarm", {}, local(cause))));
  const href = `saved/${encodeURIComponent(name)}`;
  const length = tell(rounds === 1 ? "oneRound" : "rounds", { count: number(rounds) });
  const facts = [profileTitle(profile), `${t("seed")} ${seed}`, length, !finished && tell("unfinished")];
  const nameOf = (player) => (player === live.form.human ? tell("person") : player);
  const seat = ({ player, score, rank }) =>
    el(rank === 1 ? "span.pair.first" : "span.pair", {}, el("span.name", {}, nameOf(player)), number(score));
  const download = { href, download: name.replace(/(\.json\.gz|\.json|\.hlt)$/i, ".html"), title: tell("download") };
  return el(
    "li",
    {},
    el(
      "a",
      { href, target: "_blank", title: name },
      el("b", {}, moment.format(saved * 1000)),
      el("small", {}, facts.filter(Boolean).join(" · ")),
      el("span.seats", {}, seats.map(seat)),
    ),
    el("a.icon-button", { ...download, "aria-label": download.title }, icon("download")),
    resumable && singleButton(tell("playOn"), () => live.resume({ name }), { title: tell("playOnHint") }),
  );
}

export function savedGames(live) {
  const list = el("div");
  let pages = 1;

  async function opened() {
    const listing = await ask(`saved?pages=${pages}`);
    if (!listing) return;
    const older = () => {
      pages++;
      opened();
    };
    const entries = listing.games.map((game) => entry(live, game));
    fill(
      list,
      entries.length ? el("ul.saved", {}, entries) : el("p.empty", {}, tell("noGames")),
      listing.more && el("div.actions", {}, textButton(tell("older"), older)),
      el("p.quiet.folder", {}, listing.folder),
    );
  }
  live.on("saved", () => list.offsetParent && opened());
  return {
    element: el(
      "div",
      {},
      el(
        "div.actions",
        {},
        textButton(tell("save"), () => live.save()),
      ),
      list,
    ),
    opened,
  };
}
