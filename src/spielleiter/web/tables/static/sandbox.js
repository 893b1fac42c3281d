// The sandbox's positions and texts live here, in the tab, and nowhere else.
import { Editor } from "./editor_host.js";
import { handOver, takeOver } from "./hand_over.js";

const element = (id) => document.getElementById(id);
const start = JSON.parse(element("sandbox").dataset.start);
const ownPage = element("own-page")?.href;
const steps = [start.step];
const [field, seats] = [element("text"), element("seat")];
let editor;

if (element("take-over")) {
  start.step.texts[start.seat] = takeOver(ownPage, "sandbox", start.round) ?? start.step.texts[start.seat];
  element("take-over").addEventListener("click", async () => {
    await editor.settled();
    if (handOver(ownPage, "form", start.round, start.step.texts[start.seat])) location.assign(ownPage);
  });
}
field.addEventListener("input", () => {
  steps.at(-1).texts[editor.seat] = field.value;
  editor.typed();
});
seats.addEventListener("change", () => editor.chooseSeat(seats.value));
element("back").addEventListener("click", () => {
  steps.pop();
  showStep();
});
element("resolve").addEventListener("click", resolve);
showStep();

function showStep() {
  const step = steps.at(-1);
  const ordering = Object.keys(step.texts);
  editor?.stop();
  editor = new Editor({
    seat: [editor?.seat, start.seat, ordering[0]].find((seat) => ordering.includes(seat)),
    ownSeat: start.seat,
    request: { round: start.round, state: step.state },
    texts: () => step.texts,
    write(seat, text) {
      step.texts[seat] = text;
      showText();
    },
    seatChosen: showText,
  });
  editor.start().then((problem) => problem && refuse(problem));
  seats.replaceChildren(...ordering.map((seat) => new Option(start.seats[seat], seat)));
  showText();
  element("step").textContent = step.title;
  element("texts").hidden = ordering.length === 0;
  element("refusal").hidden = true;
  element("back").disabled = steps.length === 1;
  element("resolve").disabled = step.isOver;
  showResult(step);
}

function showText() {
  seats.value = editor.seat;
  field.value = steps.at(-1).texts[editor.seat] ?? "";
}

// The game has escaped the orders in its report.
function showResult({ report, pictures: [picture] = [] }) {
  const result = element("result");
  result.hidden = element("to-result").hidden = !report;
  result.querySelector("article").innerHTML = report ?? "";
  result.querySelector("figure").hidden = !picture;
  if (picture) Object.assign(result.querySelector("img"), { src: picture.address, alt: picture.title });
}

async function resolve() {
  element("resolve").disabled = element("back").disabled = true;
  await editor.settled();
  try {
    steps.push(await editor.post({ resolve: true }));
    showStep();
  } catch (error) {
    refuse(error.message);
    element("resolve").disabled = false;
    element("back").disabled = steps.length === 1;
  }
}

function refuse(why) {
  Object.assign(element("refusal"), { textContent: why, hidden: false });
}
