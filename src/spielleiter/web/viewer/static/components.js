// Components that the viewers of all games share.

import { el, fill } from "./dom.js";
import { local, number } from "./language.js";
import { t } from "./messages.js";

export const chip = (text) => el("span.chip", {}, text);
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const profileTitle = (name) => (name.includes(".") ? name : capitalised(name));
const flagOf = (rule) => `--${rule.name.replaceAll("_", "-")}`;

export function pageHeader(title, chips, ...buttons) {
  const name = el("h1", {}, el("span.logo"), capitalised(local(title)));
  return el("header.page-header", {}, name, chips, el("div.buttons", {}, buttons));
}

/** The profile in force, with every setting. */
export function rulesList({ profile, rules }) {
  const shown = ({ value }) =>
    typeof value === "boolean" ? t(value ? "on" : "off") : typeof value === "number" ? number(value) : (value ?? "–");
  const row = (rule) =>
    el("div.rule", { "data-value": String(rule.value) }, ruleLabel(rule), el("b.value", {}, shown(rule)));
  return el(
    "div.rules",
    {},
    el("div.rule", {}, el("span", {}, t("profile")), el("b.value", {}, profileTitle(profile))),
    el("h3", {}, t("switches")),
    rules.filter((rule) => rule.kind === "bool").map(row),
    el("h3", {}, t("numbers")),
    rules.filter((rule) => rule.kind !== "bool").map(row),
  );
}

export function ruleLabel(rule) {
  return el("span", {}, local(rule.help), el("code", {}, flagOf(rule)));
}

/** `sections()` gives each bot's `{sign, name, lines, extra}` for the current round. */
export function logPanel(sections) {
  const element = el("div.log");
  const section = ({ sign, name, lines, extra }) =>
    el("section", {}, el("h4", {}, sign, name), lines.length > 0 && el("pre", {}, lines.join("\n")), extra);
  return {
    element,
    refresh() {
      const written = sections();
      fill(element, written.length ? written.map(section) : el("p.empty", {}, t("noLog")));
    },
  };
}

export function expulsionText({ cause, detail }, round) {
  return t("expelled", { round, cause: t(cause) }) + (detail ? ` (${detail})` : "");
}

/** Shows a line for a few seconds. */
export function toast(text, kind = "note") {
  document.querySelector(".toast")?.remove();
  const element = el(`div.toast.${kind}`, { role: kind === "error" ? "alert" : "status" }, text);
  document.body.append(element);
  setTimeout(() => element.remove(), kind === "error" ? 9000 : 3500);
}
