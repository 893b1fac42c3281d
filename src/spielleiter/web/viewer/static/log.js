// The bots' logs of the current round, below a button for each bot that was put out.

import { expulsionText } from "./components.js";
import { el, fill } from "./dom.js";
import { local } from "./language.js";
import { t } from "./messages.js";

/** A bot's own lines are strings. The referee's, such as where log is left out, come in both languages. */
function paragraphs(lines) {
  const runs = [];
  for (const line of lines) {
    if (typeof line !== "string") runs.push(line);
    else if (Array.isArray(runs.at(-1))) runs.at(-1).push(line);
    else runs.push([line]);
  }
  return runs.map((run) => (Array.isArray(run) ? el("pre", {}, run.join("\n")) : el("p.referee", {}, local(run))));
}

/** `written(round)` lists `{seat, sign, name, lines, extra}`, and `expulsions()` `{seat, sign, name, round, why}`. */
export function logPanel(playhead, { written, expulsions }) {
  const [exits, sections] = [el("ul.events"), el("div")];
  let listed = {};

  function exit(expulsion) {
    const { sign, name, round } = expulsion;
    const text = `${name} · ${expulsionText(expulsion, playhead.source.firstRound + round)}`;
    const options = { type: "button", title: t("toLastLog"), onclick: () => playhead.stopAt(round) };
    return el("li", {}, el("button.alarm", options, sign, el("span", {}, text)));
  }

  function refresh() {
    const { round, source } = playhead;
    const all = expulsions();
    if (listed.source !== source || listed.count !== all.length) fill(exits, all.map(exit));
    listed = { source, count: all.length };
    // The log of a bot that fails comes first and shows its end, where the traceback is.
    const fails = ({ seat }) => all.some((expulsion) => expulsion.seat === seat && expulsion.round === round);
    const section = (bot) => {
      const lines = el(fails(bot) ? "div.from-end" : "div", {}, el("div", {}, paragraphs(bot.lines)));
      return el("section", {}, el("h4", {}, bot.sign, bot.name), lines, bot.extra);
    };
    const bots = written(round).sort((one, other) => fails(other) - fails(one));
    fill(sections, bots.length ? bots.map(section) : el("p.empty", {}, t("noLog")));
  }
  return { element: el("div.log", {}, exits, sections), refresh };
}
