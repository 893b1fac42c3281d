// The first screen: the last order as an example of the notation, what is missing, and each unit's order and lists.
import { button, html } from "./dom.js";

export function overviewScreen(ui) {
  const { words, units, powers, seats } = ui.setup;
  if (!ui.seatSetup) return { title: words.nothing, isHome: true };
  const { orders, lists } = ui.seatSetup;
  const provinces = Object.keys(orders);
  const open = ({ kind, province }) => (kind === "order" ? ui.select(province) : ui.openList(ui.list(kind, province)));

  const row = (label, text, act) =>
    html("li", {}, button([html("span", {}, label), text ? html("code", {}, text) : html("span", { class: "muted" }, "–")], act));
  const summary = (list) => (ui.written(list)?.branches ?? []).map(branchText).join("; ");
  const branchText = ({ otherwise, condition, entries }) =>
    [otherwise && words.else, condition && `${words.if} ${condition}:`, entries.join(", ")].filter(Boolean).join(" ");
  // While units still move, a retreat list is reached through its unit until it has entries.
  const shownLists = lists.filter((list) => list.kind !== "retreat" || !provinces.length || ui.written(list));
  const rows = [
    ...provinces.map((province) => row(units[province].label, ui.seatView.orders[province]?.text, () => ui.select(province))),
    ...shownLists.map((list) => row(list.title, summary(list), () => ui.openList(list))),
  ];

  const canOpen = (part) => part.kind === "order" || ui.list(part.kind, part.province);
  const missing = ui.seatView.missing.map((part) => html("li", {}, canOpen(part) ? button(part.text, () => open(part)) : part.text));
  const prompt = provinces.length ? words.start : lists.length ? words.startLists : words.nothing;
  return {
    title: Object.keys(seats).length > 1 ? `${powers[ui.editor.seat]}: ${prompt}` : prompt,
    example: ui.editor.isBusy ? undefined : ui.seatView.orders[ui.lastOrdered],
    body: [
      missing.length && html("div", { class: "missing notice warn" }, html("strong", {}, words.missing), html("ul", {}, missing)),
      html("ul", { class: "parts" }, rows),
    ],
    elsewhere: (province) => ui.select(province),
    isHome: true,
  };
}
