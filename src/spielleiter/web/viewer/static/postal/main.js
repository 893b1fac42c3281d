// The viewer of games that bring their own pictures and reports.

import { boot, followAddress } from "../boot.js";
import { Chart } from "../chart.js";
import { el, fill } from "../dom.js";
import { language, local, number } from "../language.js";
import { t } from "../messages.js";
import { chip, expulsionText, pageHeader, profileTitle, rulesList } from "../components.js";
import { logPanel } from "../log.js";
import { Playhead } from "../playhead.js";
import { Shortcuts } from "../shortcuts.js";
import { Tabs } from "../tabs.js";
import { playbackKeys, transport } from "../transport.js";
import { gallery } from "./gallery.js";

const COLOURS = ["#ff7a45", "#56b4e9", "#b6f57a", "#c77dff", "#ffffff", "#f0e442", "#ff8fb8", "#2fc9a4"];

const colourOf = (replay, seat) => replay.seats[seat].colour ?? COLOURS[seat % COLOURS.length];
const signOf = (replay, seat) => el("span.dot", { style: `background:${colourOf(replay, seat)}` });
const nameOf = (replay, seat) => local(replay.seats[seat].title);
const sheetOf = (replay, round) => replay.frames[round].sheets[language];

/** The game's own markup, in which it has already escaped whatever players wrote. */
const markupOf = (replay, pieces) => pieces.map((piece) => replay.pieces[piece]).join("");
const isFinal = (replay, round) => replay.finished && round === replay.frames.length - 1;
const expulsionsOf = (replay) =>
  replay.frames.flatMap((frame, round) => (frame.expelled ?? []).map((expulsion) => ({ ...expulsion, round })));

function ranked(replay, round) {
  const entries = replay.frames[round].standings.flatMap((entry, seat) => (entry ? { ...entry, seat } : []));
  return entries.sort((one, other) => one.rank - other.rank);
}

function rankList(replay, round) {
  const expulsions = expulsionsOf(replay).filter((expulsion) => expulsion.round <= round);
  function row({ seat, rank, score }) {
    const [name, { player }] = [nameOf(replay, seat), replay.seats[seat]];
    const out = expulsions.find((expulsion) => expulsion.seat === seat);
    return el(
      rank === 1 && isFinal(replay, round) ? "li.winner" : "li",
      {},
      el("span.place", {}, rank),
      signOf(replay, seat),
      el("span.name", {}, name, player !== name && el("small", {}, player)),
      el("b", {}, number(score)),
      out && el("p.alarm", {}, expulsionText(out, out.round)),
    );
  }
  const title = t(isFinal(replay, round) ? "finalRanks" : "standings");
  return [el("h3", {}, title), el("ol.ranks", {}, ranked(replay, round).map(row))];
}

function winnersText(replay, round) {
  const names = ranked(replay, round).flatMap(({ seat, rank }) => (rank === 1 ? nameOf(replay, seat) : []));
  return t(names.length > 1 ? "sharedBy" : "wonBy", { names: names.join(", ") });
}

function reportPanel(replay, playhead) {
  const [result, paper] = [el("section.final-ranks"), el("div")];
  return {
    element: el("div.report", {}, result, paper),
    refresh() {
      const { round } = playhead;
      const { report } = sheetOf(replay, round);
      fill(result, isFinal(replay, round) && rankList(replay, round));
      paper.className = report.length > 1 ? "paper" : "";
      if (report.length > 1) paper.innerHTML = markupOf(replay, report);
      else fill(paper, el("p.empty", {}, t("noReport")));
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
  return {
    element: el("div.standings", {}, chart.element, list),
    refresh() {
      fill(list, rankList(replay, playhead.round));
      chart.refresh();
    },
  };
}

function logsPanel(replay, playhead) {
  const bot = (seat) => ({ seat, sign: signOf(replay, seat), name: nameOf(replay, seat) });
  return logPanel(playhead, {
    written: (round) =>
      (replay.frames[round].logs ?? []).flatMap((lines, seat) => (lines.length ? { ...bot(seat), lines } : [])),
    expulsions: () => expulsionsOf(replay).map((expulsion) => ({ ...bot(expulsion.seat), ...expulsion })),
  });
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
  tabs.add(t("report"), reportPanel(replay, playhead));
  if (replay.laterMessages.length || replay.frames.some((frame) => frame.messages?.length)) {
    tabs.add(t("messages"), messagesPanel(replay, playhead));
  }
  tabs.add(t("standings"), standingsPanel(replay, playhead));
  tabs.add(t("log"), logsPanel(replay, playhead));
  tabs.add(t("rules"), { element: rulesList(replay) });

  const rounds = replay.frames.map((_, round) => sheetOf(replay, round).pictures);
  const pictures = gallery(rounds, (pieces) => markupOf(replay, pieces), playhead);
  const chips = el("div.chips");
  const remark = replay.ending ?? (!replay.finished && "unfinished");
  function refresh() {
    const { title } = replay.frames[playhead.round];
    const untitled = playhead.round ? t("roundNumber", { round: playhead.round }) : t("start");
    const now = el("span.chip.strong", {}, title ? local(title) : untitled);
    const result = isFinal(replay, playhead.round) && el("span.chip.strong", {}, winnersText(replay, playhead.round));
    fill(chips, now, result, remark && chip(t(remark)), chip(profileTitle(replay.profile, replay.profileWords)));
    pictures.refresh();
    tabs.refresh();
  }
  playhead.on("round", refresh);
  refresh();
  const header = pageHeader(replay.title, chips, shortcuts.button);
  const bar = transport(playhead, null, [pictures.enlarge]);
  document.body.append(el("div.app.postal", {}, header, pictures.element, bar, tabs.element));
  document.body.append(shortcuts.dialog);
  followAddress(playhead);
  return { replay, playhead };
});
