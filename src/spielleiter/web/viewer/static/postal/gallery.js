// The round's pictures. The frame and the buttons keep their places in every round.

import { el, setText } from "../dom.js";
import { iconButton, textButton } from "../icons.js";
import { t } from "../messages.js";

const VIEW_BOX = /viewBox="\S+ \S+ (\S+) (\S+)"/;

/** Width by height of the tallest picture. */
function leastRatio(pictures, markupOf) {
  const boxes = pictures.map(({ svg }) => VIEW_BOX.exec(markupOf(svg.slice(0, 3)))).filter(Boolean);
  return boxes.reduce((least, [, width, height]) => Math.min(least, width / height), 3);
}

/** `rounds` holds each round's pictures, and `markupOf` joins one's pieces. */
export function gallery(rounds, markupOf, playhead) {
  const frame = el("div.picture", { title: t("clickToEnlarge"), onclick: toggleSize });
  frame.style.setProperty("--ratio", leastRatio(rounds.flat(), markupOf));
  const enlarge = iconButton("plus", t("enlarge"), () => toggleSize());
  enlarge.ariaPressed = false;

  const most = Math.max(...rounds.map((pictures) => pictures.length));
  enlarge.hidden = most === 0;
  let chosen = 0;
  const choose = (slot) => () => {
    chosen = slot;
    refresh();
  };
  const buttons = Array.from({ length: most > 1 ? most : 0 }, (_, slot) => textButton("", choose(slot)));

  /** The place that was tapped, or else the picture's middle, comes to the middle of the frame. */
  function toggleSize(tap) {
    const picture = frame.firstElementChild;
    if (!picture) return;
    const middle = () => {
      const { x, y } = frame.getBoundingClientRect();
      return new DOMPoint(x + frame.clientWidth / 2, y + frame.clientHeight / 2);
    };
    const onScreen = tap ? new DOMPoint(tap.clientX, tap.clientY) : middle();
    const place = onScreen.matrixTransform(picture.getScreenCTM().inverse());
    enlarge.ariaPressed = frame.classList.toggle("large");
    const now = place.matrixTransform(picture.getScreenCTM());
    frame.scrollBy(now.x - middle().x, now.y - middle().y);
  }

  function refresh() {
    const pictures = rounds[playhead.round];
    // A round's last picture is the position, so a round with fewer leaves the first buttons empty.
    const empty = most - pictures.length;
    const shown = Math.max(chosen, empty);
    buttons.forEach((button, slot) => {
      setText(button, pictures[slot - empty]?.title ?? "–");
      Object.assign(button, { disabled: slot < empty, ariaPressed: slot === shown, title: button.textContent });
    });
    frame.innerHTML = markupOf(pictures[shown - empty]?.svg ?? []);
  }
  return { element: el("main.gallery", {}, el("div.picture-choices", {}, buttons), frame), enlarge, refresh };
}
