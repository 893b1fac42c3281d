// "Rules / Profile": a form made from the game's declarations. Each change starts a new game.

import { el, fill } from "viewer/dom.js";
import { textButton } from "viewer/icons.js";
import { t } from "viewer/messages.js";
import { profileTitle, ruleLabel, toast } from "viewer/components.js";
import { tell } from "./messages.js";

const MAX_SEED = 2 ** 32 - 1;
export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** `offered()` is asked for each game, since Spielleiter may have been started again with other bots or profiles. */
function choice(live, name, offered, shown, choose) {
  const select = el("select", { name, onchange: () => choose(offered()[select.selectedIndex]) });
  let listed = null;
  function offer() {
    if (listed === JSON.stringify(offered())) return;
    listed = JSON.stringify(offered());
    fill(
      select,
      offered().map((value) => el("option", { value }, shown(value))),
    );
  }
  live.on("game", offer);
  offer();
  return select;
}

function numberField({ name, kind, low, high, optional }, choose) {
  const isWhole = kind !== "float";
  function onchange({ target }) {
    target.setCustomValidity("");
    // 1.000 is a thousand to some, and 1 to the browser.
    if (target.validity.valid && !(isWhole && target.value.includes(".")))
      return choose(target.value === "" ? null : target.valueAsNumber);
    // The browser's own words would be in the language of its menus.
    target.setCustomValidity(tell(isWhole ? "wholeNumber" : "anyNumber", { low, high }));
    toast(target.validationMessage, "error");
  }
  const limits = { min: low, max: high, step: isWhole ? 1 : "any", required: !optional };
  // After Enter, an arrow key is meant for the game.
  const onkeydown = ({ key, target }) => key === "Enter" && target.blur();
  const placeholder = optional && tell("automatic");
  return el("input", { type: "number", name, ...limits, placeholder, onchange, onkeydown });
}

/** For each seat that there can be, the choice of its bot. */
export function seatChoices(live) {
  const { human, fleetCounts } = live.form;
  const shown = (name) => (name === human ? tell("human") : name);
  const selects = Array.from({ length: Math.max(...fleetCounts) }, (_, fleet) => {
    const choose = (name) =>
      live.start(({ seats }) => ({ seats: seats.map((old, seat) => (seat === fleet ? name : old)) }));
    const select = choice(live, `seat-${fleet}`, () => [...live.form.bots, human], shown, choose);
    return Object.assign(select, { className: "name seat", ariaLabel: tell("seat", { seat: fleet }) });
  });
  const showValues = () => live.form.wish.seats.forEach((name, fleet) => (selects[fleet].value = name));
  live.on("game failed", showValues);
  showValues();
  return selects;
}

export function rulesForm(live) {
  const { rules } = live.form;
  const list = (name, values, shown, choose) => choice(live, name, () => live.form[values], shown, choose);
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
        list("profile", "profiles", profileTitle, (profile) => live.start(() => ({ profile, changes: {} }))),
      ),
      field(
        tell("size"),
        list("size", "sizes", (size) => `${size} × ${size}`, set("size")),
      ),
      field(tell("fleets"), list("fleets", "fleetCounts", String, reseat)),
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
      else if (!isBeingTyped(control)) {
        control.value = value ?? "";
        control.setCustomValidity("");
      }
      control.parentElement.classList.toggle("changed", name in usual && usual[name] !== value);
    }
    reset.disabled = !form.querySelector(".changed");
  }
  live.on("game failed", showValues);
  showValues();
  return { element: form };
}
