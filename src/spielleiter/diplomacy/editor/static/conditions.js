// The screens that put one test of a condition together, from the wordings that the server has listed.
import { format } from "./dom.js";

const PLACEHOLDER = /\{(\w+)\}/;

// `done` gets the test's wording.
export function testScreen(ui, list, done) {
  const { words, conditionParts: parts } = ui.setup;
  const vague = Object.fromEntries(Object.keys(words).filter((name) => name.startsWith("a_")).map((name) => [name.slice(2), words[name]]));
  let isNegated = false;

  const asking = (title, choices, chose, chosen = []) => () => ({
    title,
    chosen,
    options: choices.map((choice) => ({ label: choice.label, place: choice.place, act: () => chose(choice) })),
  });

  function fill(wording) {
    const name = wording.match(PLACEHOLDER)?.[1];
    if (!name) return done(wording);
    const put = (text) => fill(wording.replace(PLACEHOLDER, () => text));
    const askTarget = (unit) => {
      const title = format(words.otherWhereTo, { other: unit.label });
      ui.go(asking(title, unit.targets ?? [], (target) => put(`${unit.text} - ${target.text}`), [unit.place]));
    };
    const choices = { ...parts, move: parts.unit, due: list.amounts }[name];
    ui.go(asking(words[`ask_${name}`], choices, name === "move" ? askTarget : (choice) => put(choice.text)));
  }

  function negate() {
    isNegated = !isNegated;
    ui.draw();
  }

  return () => ({
    title: words.whichTest,
    verbs: [{ label: words.not, pressed: isNegated, act: negate }],
    options: list.tests
      .map((wordings) => wordings[Number(isNegated)])
      .map((wording) => ({ label: format(wording, vague), act: () => fill(wording) })),
  });
}
