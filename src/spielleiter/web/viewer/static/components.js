// Components that the viewers of all games share.

import { el } from "./dom.js";
import { exactNumber, local } from "./language.js";
import { t } from "./messages.js";

export const chip = (text) => el("span.chip", {}, text);
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const profileTitle = (name, words) => (words ? local(words) : name.includes(".") ? name : capitalised(name));
const flagOf = (rule) => `--${rule.name.replaceAll("_", "-")}`;

export function pageHeader(title, chips, ...buttons) {
  const name = el("h1", {}, el("span.logo"), capitalised(local(title)));
  return el("header.page-header", {}, name, chips, el("div.buttons", {}, buttons));
}

/** The profile in force, with every setting. */
export function rulesList({ profile, profileWords, rules }) {
  const shown = ({ value, label }) => {
    if (typeof value === "boolean") return t(value ? "on" : "off");
    return label ? local(label) : typeof value === "number" ? exactNumber(value) : (value ?? "–");
  };
  const section = (title, kinds) => {
    const listed = rules.filter(kinds);
    return listed.length > 0 && [el("h3", {}, t(title)), listed.map(row)];
  };
  const row = (rule) =>
    el("div.rule", { "data-value": String(rule.value) }, ruleLabel(rule), el("b.value", {}, shown(rule)));
  return el(
    "div.rules",
    {},
    el("div.rule", {}, el("span", {}, t("profile")), el("b.value", {}, profileTitle(profile, profileWords))),
    section("switches", ({ kind }) => kind === "bool"),
    section("numbers", ({ kind }) => kind === "int" || kind === "float"),
    section("choices", ({ kind }) => kind === "str"),
  );
}

export function ruleLabel(rule) {
  return el("span", {}, local(rule.help), el("code", {}, flagOf(rule)));
}

export const expulsionText = ({ why }, round) => t("expelled", { round, why: local(why) });

/** Shows a line for a few seconds. */
export function toast(text, kind = "note") {
  document.querySelector(".toast")?.remove();
  const element = el(`div.toast.${kind}`, { role: kind === "error" ? "alert" : "status" }, text);
  document.body.append(element);
  setTimeout(() => element.remove(), kind === "error" ? 9000 : 3500);
}
