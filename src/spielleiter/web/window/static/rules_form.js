// "Rules / Profile": a form made from the game's declarations. Each change starts a new game.

import { el } from "viewer/dom.js";
import { textButton } from "viewer/icons.js";
import { t } from "viewer/messages.js";
import { profileTitle, ruleLabel } from "viewer/components.js";
import { tell } from "./messages.js";

const MAX_SEED = 2 ** 32 - 1;
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

function choice(name, values, shown, choose) {
  const onchange = (event) => choose(values[event.target.selectedIndex]);
  return el(
    "select",
    { name, onchange },
    values.map((value) => el("option", { value }, shown(value))),
  );
}

function numberField({ name, kind, low, high, optional }, choose) {
  const onchange = ({ target }) => target.reportValidity() && choose(target.value === "" ? null : target.valueAsNumber);
  const limits = { min: low, max: high, step: kind === "float" ? "any" : 1, required: !optional };
  return el("input", { type: "number", name, ...limits, placeholder: optional && tell("automatic"), onchange });
}

/** For each seat that there can be, the choice of its bot. */
export function seatChoices(live) {
  const { bots, human, fleetCounts } = live.form;
  const selects = Array.from({ length: Math.max(...fleetCounts) }, (_, fleet) => {
    const choose = (name) =>
      live.start(({ seats }) => ({ seats: seats.map((old, seat) => (seat === fleet ? name : old)) }));
    const select = choice(`seat-${fleet}`, [...bots, human], (name) => (name === human ? tell("human") : name), choose);
    return Object.assign(select, { className: "name seat", ariaLabel: tell("seat", { seat: fleet }) });
  });
  const showValues = () => live.form.wish.seats.forEach((name, fleet) => (selects[fleet].value = name));
  live.on("game failed", showValues);
  showValues();
  return selects;
}

export function rulesForm(live) {
  const { profiles, sizes, fleetCounts, rules } = live.form;
  const set = (field) => (value) => live.start(() => ({ [field]: value }));
  const change = (name) => (value) => live.start(({ changes }) => ({ changes: { ...changes, [name]: value } }));
  // A new seat gets the bot of an old one, but never a second person.
  const reseat = (count) =>
    live.start(({ seats }) => {
      const bots = [...seats.filter((name) => name !== live.form.human), live.form.usualBot];
      return { seats: Array.from({ length: count }, (_, fleet) => seats[fleet] ?? bots[fleet % bots.length]) };
    });

  const row = (label, control) => el("label.rule", {}, label, control);
  const field = (label, control) => el("label", {}, el("small", {}, label), control);
  const ruleRow = (rule) => {
    const onchange = (event) => change(rule.name)(event.target.checked);
    const toggle = () => el("input", { type: "checkbox", role: "switch", name: rule.name, onchange });
    return row(ruleLabel(rule), rule.kind === "bool" ? toggle() : numberField(rule, change(rule.name)));
  };
  const isLength = (rule) => rule.name === "turns";
  const reset = textButton(tell("reset"), () => set("changes")({}));
  const form = el(
    "form.rules",
    { onsubmit: (event) => event.preventDefault() },
    el("p.quiet", {}, tell("changeHint")),
    el(
      "div.fields",
      {},
      field(
        t("profile"),
        choice("profile", profiles, profileTitle, (profile) => live.start(() => ({ profile, changes: {} }))),
      ),
      field(
        tell("size"),
        choice("size", sizes, (size) => `${size} × ${size}`, set("size")),
      ),
      field(tell("fleets"), choice("fleets", fleetCounts, String, reseat)),
      field(t("seed"), numberField({ name: "seed", low: 0, high: MAX_SEED }, set("seed"))),
    ),
    rules.filter(isLength).map(ruleRow),
    reset,
    el("h3", {}, t("switches")),
    rules.filter((rule) => rule.kind === "bool").map(ruleRow),
    el("h3", {}, t("numbers")),
    rules.filter((rule) => rule.kind !== "bool" && !isLength(rule)).map(ruleRow),
  );

  function showValues(event) {
    const { wish: request, rules, usual } = live.form;
    const { profile, size, seed, seats } = request;
    const isBeingTyped = (control) => event?.type === "game" && control.matches("input:focus");
    const chosen = Object.entries({ profile, size, seed, fleets: seats.length });
    for (const [name, value] of [...chosen, ...rules.map((rule) => [rule.name, rule.value])]) {
      const control = form.elements.namedItem(name);
      if (control.type === "checkbox") control.checked = value;
      else if (!isBeingTyped(control)) control.value = value ?? "";
      control.parentElement.classList.toggle("changed", name in usual && usual[name] !== value);
    }
    reset.disabled = !form.querySelector(".changed");
  }
  live.on("game failed", showValues);
  showValues();
  return { element: form };
}
