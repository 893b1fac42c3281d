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

function messagesPanel(replay, playhead) {
  const seats = new Map(replay.seats.map(({ id }, seat) => [id, seat]));
  // Another program's messages may name somebody who has no seat.
  const seated = (seat) => [signOf(replay, seat), nameOf(replay, seat)];
  const party = (id) => el("span", {}, seats.has(id) ? seated(seats.get(id)) : id);
  const options = [...seats].map(([id, seat]) => el("option", { value: id }, nameOf(replay, seat)));
  const all = el("option", { value: "" }, t("allSeats"));
  const filter = el("select", { "aria-label": t("messagesOf"), onchange: refresh }, all, options);
  const list = el("div");
  const concerns = ({ from, to }) => !filter.value || !to.length || [from, ...to].includes(filter.value);

  function item({ from, to, text, exchange }, index, shown) {
    const addressees = to.length ? to.map(party) : t("everybody");
    return [
      exchange && exchange !== shown[index - 1]?.exchange ? el("h3", {}, t("exchange", { exchange })) : null,
      el("article", {}, el("header", {}, el("b", {}, party(from)), "→", addressees), el("p", { dir: "auto" }, text)),
    ];
  }
  function refresh() {
    const before = (replay.frames[playhead.round].messages ?? []).filter(concerns);
    const later = playhead.round === playhead.source.last ? replay.laterMessages.filter(concerns) : [];
    const none = !before.length && !later.length && el("p.empty", {}, t("noMessages"));
    fill(list, none, before.map(item), later.length > 0 && el("h3", {}, t("laterMessages")), later.map(item));
  }
  return { element: el("div.messages", {}, filter, list), refresh };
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
  if (replay.laterMessages.length || replay.frames.some((frame) => frame.messages?.length)) {
    tabs.add(t("messages"), messagesPanel(replay, playhead));
  }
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
