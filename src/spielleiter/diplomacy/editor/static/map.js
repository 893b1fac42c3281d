// The map that the server has drawn, with marks on what can be tapped now.
import { button, html, provinceOf, svg } from "./dom.js";
import { Viewport } from "./viewport.js";

// Room around the own units, in the map's pixels, so that their neighbours show too.
const MARGIN = 115;
const OPENING_SCALE = 0.95;
// From this scale on, there is room for every province's full name.
const NAMES_SCALE = 1.45;
const MOST_RINGS = 40;
const MOST_REVEALED = 16;
const EDGE = 36;
// The sandbox makes a new map for each step, which opens where the last one was.
let lastViewport;

export class BoardMap {
  #setup;
  #viewport;
  #drawn;
  #pieces = svg("g");
  #tints = svg("g", { class: "tints" });
  #marks = svg("g", { class: "marks" });
  #caption = html("p", { class: "map-caption" });

  // `tapped` gets a province's code, or a place with its coast. `home()` gives the places to open on.
  constructor(board, setup, { tapped, home }) {
    this.#setup = setup;
    this.home = home;
    const { width, height, words } = setup;
    const [terrain, labels] = [svg("g"), svg("g", { class: "codes" })];
    terrain.innerHTML = setup.terrain;
    labels.innerHTML = setup.labels;
    const layers = [terrain, this.#tints, this.#pieces, this.#marks, labels, this.#fullNames(labels)];
    const inner = svg("svg", { width, height, "pointer-events": "none" }, layers);
    this.terrain = terrain;
    this.svg = svg("svg", { class: "map", tabindex: 0, role: "img", "aria-label": words.map }, inner);
    const tool = (sign, label, act) => button(sign, act, { "aria-label": label, title: label });
    const tools = html(
      "div",
      { class: "map-tools" },
      tool("+", words.zoomIn, () => this.#viewport.zoom(1.4)),
      tool("−", words.zoomOut, () => this.#viewport.zoom(1 / 1.4)),
      tool(svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: "M1 6V1h5m4 0h5v5m0 4v5h-5m-4 0H1v-5" })), words.whole, () => this.#toggleWhole()),
    );
    board.replaceChildren(html("div", { class: "card map-card" }, this.svg, html("div", { class: "map-bar" }, this.#caption, tools)));
    board.parentElement.prepend(board);
    this.#viewport = new Viewport(this.svg, width, height, {
      tapped: (target) => tapped(this.#name(placeUnder(target))),
      moved: () => this.#rescale(),
    });
    this.svg.addEventListener("pointerover", (event) => event.pointerType === "mouse" && this.#name(placeUnder(event.target)));
    if (lastViewport) this.#viewport.lookAt([lastViewport.x, lastViewport.y], lastViewport.scale);
    else this.#showHome();
    lastViewport = this.#viewport;
  }

  showPieces(markup) {
    if (markup !== this.#drawn) this.#pieces.innerHTML = this.#drawn = markup;
  }

  // Rings the `offered` places, marks the `chosen` ones, and numbers the `listed` ones.
  mark({ offered = [], chosen = [], listed = [] }) {
    const at = (place) => ({ transform: `translate(${this.#point(place)})` });
    const rings = offered.length > MOST_RINGS ? [] : [...new Set(offered)];
    this.#tints.replaceChildren(...rings.flatMap((place) => this.#tint(place, "offered")), ...chosen.flatMap((place) => this.#tint(place, "chosen")));
    this.#marks.replaceChildren(
      ...chosen.map((place) => svg("circle", { class: "chosen", r: 23, ...at(place) })),
      ...rings.map((place) => {
        const isTaken = this.#setup.units[provinceOf(place)]?.place === place;
        return svg("circle", { class: isTaken ? "offered taken" : "offered", r: isTaken ? 22 : 13, "data-place": place, ...at(place) });
      }),
      ...listed.flatMap((place, index) =>
        place && listed.indexOf(place) === index
          ? svg("g", { class: "rank", ...at(place) }, svg("circle", { r: 11 }), svg("text", { y: 5 }, String(index + 1)))
          : [],
      ),
    );
  }

  // Brings the chosen places into view, and the offered ones if they are few.
  reveal({ offered, chosen = [] }) {
    const places = [...chosen, ...(offered.length <= MOST_REVEALED ? offered : [])];
    if (places.length) this.#viewport.include(places.map((place) => this.#point(place)), EDGE);
  }

  #point(place) {
    return this.#setup.places[place].at;
  }

  // A copy of the province's shape. A sea's reaches under the land, so seas get none.
  #tint(place, kind) {
    const shape = this.terrain.querySelector(`[data-part=land] [data-province="${CSS.escape(provinceOf(place))}"]`);
    if (!shape) return [];
    const transform = shape.closest("[transform]").getAttribute("transform");
    return [svg("path", { class: kind, d: shape.getAttribute("d"), transform })];
  }

  #fullNames(labels) {
    const names = [...labels.querySelectorAll("text:not([data-coast])")].map((label) => {
      const code = label.dataset.province;
      const attributes = { x: label.getAttribute("x"), y: label.getAttribute("y"), "data-province": code };
      return svg("text", attributes, this.#setup.places[code].name);
    });
    return svg("g", { class: "names" }, names);
  }

  #name(place) {
    this.#caption.textContent = place ? `${this.#setup.places[place].name} · ${place}` : "";
    return place;
  }

  #rescale() {
    this.svg.classList.toggle("close", this.#viewport.scale >= NAMES_SCALE);
    this.svg.style.setProperty("--scale", this.#viewport.scale);
  }

  #showHome() {
    const points = this.home().map((place) => this.#point(place));
    if (points.length) this.#viewport.fit(points, MARGIN, OPENING_SCALE);
    else this.#viewport.zoom(0);
  }

  #toggleWhole() {
    if (this.#viewport.scale > this.#viewport.wholeScale * 1.01) this.#viewport.zoom(0);
    else this.#showHome();
  }
}

function placeUnder(target) {
  const { place, province, coast } = target.closest("[data-place], [data-province]")?.dataset ?? {};
  return place ?? (coast ? `${province}/${coast}` : province);
}
