// What keeps a slip from ending a person's game, or from doing a thing twice.

import { el } from "viewer/dom.js";
import { textButton } from "viewer/icons.js";
import { tell } from "./messages.js";

const SAME_CLICK_MILLISECONDS = 600;
let lastCounted = -Infinity;

/** A button on which a double click or a held key counts once. */
export function singleButton(label, act, attributes = {}) {
  const onkeydown = (event) => event.repeat && event.key === "Enter" && event.preventDefault();
  function onclick({ detail, timeStamp }) {
    // Of a long run of clicks some count, or the button would seem dead.
    if (detail === 2 || (detail > 2 && timeStamp - lastCounted < SAME_CLICK_MILLISECONDS)) return;
    lastCounted = timeStamp;
    act();
  }
  return textButton(label, onclick, { onkeydown, ...attributes });
}

/** Asks, if a person is in the middle of this game. Enter, Space and Esc keep the game. */
export async function mayEndGame(replay) {
  if (!replay.waitsForPerson || !replay.last) return true;
  document.activeElement.blur(); // Afterwards the keys belong to the game, and not to the field that was changed.
  const dialog = el(
    "dialog.question.card",
    { role: "alertdialog", "aria-label": tell("endGame") },
    el("h2", {}, tell("endGame")),
    el("p", {}, tell("endGameHint", { round: replay.firstRound + replay.last })),
    el(
      "div.actions",
      {},
      singleButton(tell("keepGame"), () => dialog.close(), { class: "text-button primary", autofocus: true }),
      singleButton(tell("saveAndStart"), () => dialog.close("end")),
    ),
  );
  // The second half of a double click must not take the focus from the safe answer.
  dialog.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(dialog);
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  return dialog.returnValue === "end";
}
