// The viewer of games that bring their own pictures and reports.

import { boot, followAddress } from "../boot.js";
import { Chart } from "../chart.js";
import { el, fill } from "../dom.js";
import { textButton } from "../icons.js";
import { language, local, number } from "../language.js";
import { t } from "../messages.js";
import { chip, expulsionText, logPanel, pageHeader, rulesList } from "../components.js";
import { Playhead } from "../playhead.js";
import { Shortcuts } from "../shortcuts.js";
import { Tabs } from "../tabs.js";
import { playbackKeys, transport } from "../transport.js";

const COLOURS = ["#ff7a45", "#56b4e9", "#b6f57a", "#c77dff", "#ffffff", "#f0e442", "#ff8fb8", "#2fc9a4"];

const colourOf = (replay, seat) => replay.seats[seat].colour ?? COLOURS[seat % COLOURS.length];
const signOf = (replay, seat) => el("span.dot", { style: `background:${colourOf(replay, seat)}` });
const nameOf = (replay, seat) => local(replay.seats[seat].title);
const sheetOf = (replay, round) => replay.frames[round].sheets[language];

/** The game's own markup, in which it has already escaped whatever players wrote. */
function setMarkup(element, replay, pieces) {
  element.innerHTML = pieces.map((piece) => replay.pieces[piece]).join("");
}

function gallery(replay, playhead) {
  const canvas = el("div.picture", { title: t("enlarge"), onclick: () => canvas.classList.toggle("large") });
  const choices = el("div.picture-choices");
  let chosen = 0;

  function refresh() {
    const { pictures } = sheetOf(replay, playhead.round);
    const shown = Math.min(chosen, pictures.length - 1);
    const choose = (index) => () => {
      chosen = index;
      refresh();
    };
    const button = ({ title }, index) => textButton(title, choose(index), { "aria-pressed": String(index === shown) });
    fill(choices, pictures.length > 1 && pictures.map(button));
    setMarkup(canvas, replay, pictures[shown]?.svg ?? []);
  }
  return { element: el("main.gallery", {}, choices, canvas), refresh };
}

function reportPanel(replay, playhead) {
  const element = el("div");
  return {
    element,
    refresh() {
      const { report } = sheetOf(replay, playhead.round);
      element.className = report.length > 1 ? "paper" : "";
      if (report.length > 1) setMarkup(element, replay, report);
      else fill(element, el("p.empty", {}, t("noReport")));
    },
  };
}

function standingsPanel(replay, playhead) {
  const chart = new Chart(local(replay.scoreTitle), playhead);
  chart.setSeries(
    replay.seats.map((_, seat) => ({
      // Colours that were chosen for a light map are too dark for a thin line here.
      colour: `color-mix(in oklab, ${colourOf(replay, seat)} 70%, white)`,
      sign: signOf(replay, seat),
      value: (round) => replay.frames[round].standings[seat]?.score ?? 0,
    })),
  );
  const list = el("div");
  const expulsions = replay.frames.flatMap((frame, round) => (frame.expelled ?? []).map((out) => ({ ...out, round })));

  function row({ seat, rank, score }) {
    const [name, { player }] = [nameOf(replay, seat), replay.seats[seat]];
    const out = expulsions.find((expulsion) => expulsion.seat === seat && expulsion.round <= playhead.round);
    return el(
      "li",
      {},
      el("span.place", {}, rank),
      signOf(replay, seat),
      el("span.name", {}, name, player !== name && el("small", {}, player)),
      el("b", {}, number(score)),
      out && el("p.alarm", {}, expulsionText(out, out.round)),
    );
  }
  return {
    element: el("div.standings", {}, list, chart.element),
    refresh() {
      const isFinal = replay.finished && playhead.round === playhead.source.last;
      const { standings } = replay.frames[playhead.round];
      const ranked = standings.flatMap((entry, seat) => (entry ? { ...entry, seat } : []));
      ranked.sort((one, other) => one.rank - other.rank);
      fill(list, el("h3", {}, t(isFinal ? "finalRanks" : "standings")), el("ol.ranks", {}, ranked.map(row)));
      chart.refresh();
    },
  };
}

boot((replay) => {
  const last = replay.frames.length - 1;
  const playhead = new Playhead({ last, length: last, firstRound: 0 }, [0.25, 0.5, 1, 2, 4], 1);
  const shortcuts = new Shortcuts();
  shortcuts.add(t("playback"), playbackKeys(playhead));

  const tabs = new Tabs();
  const logs = () =>
    (replay.frames[playhead.round].logs ?? [])
      .map((lines, seat) => ({ sign: signOf(replay, seat), name: nameOf(replay, seat), lines }))
      .filter(({ lines }) => lines.length);
  tabs.add(t("report"), reportPanel(replay, playhead));
  tabs.add(t("standings"), standingsPanel(replay, playhead));
  tabs.add(t("log"), logPanel(logs));
  tabs.add(t("rules"), { element: rulesList(replay) });

  const pictures = gallery(replay, playhead);
  const chips = el("div.chips");
  const remark = replay.ending ?? (!replay.finished && "unfinished");
  function refresh() {
    const { title } = replay.frames[playhead.round];
    const untitled = playhead.round ? t("roundNumber", { round: playhead.round }) : t("start");
    const now = el("span.chip.strong", {}, title ? local(title) : untitled);
    fill(chips, now, chip(`${t("profile")} ${replay.profile}`), remark && chip(t(remark)));
    pictures.refresh();
    tabs.refresh();
  }
  playhead.on("round", refresh);
  refresh();
  const header = pageHeader(replay.title, chips, shortcuts.button);
  document.body.append(el("div.app.postal", {}, header, pictures.element, transport(playhead), tabs.element));
  document.body.append(shortcuts.dialog);
  followAddress(playhead);
  return { replay, playhead };
});
