// A line chart over the rounds, with the playhead. Click or drag in it to seek.

import { el, fill, setText, svg } from "./dom.js";
import { number } from "./language.js";

const MOST_POINTS = 250;

/** The next round number at or above a value, for the top of the axis. */
function ceiling(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10].map((factor) => factor * unit).find((top) => top >= value);
}

export class Chart {
  #lines = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" });
  #cursor = el("div.cursor");
  #topLabel = el("span.axis");
  #reading = el("span.reading");
  #series = [];
  #drawn = null;

  constructor(title, playhead) {
    this.playhead = playhead;
    const seek = (event) => {
      const { left, width } = plot.getBoundingClientRect();
      if (event.buttons) playhead.seek(((event.clientX - left) / width) * playhead.source.length);
    };
    const plot = el(
      "div.plot",
      { onpointerdown: seek, onpointermove: seek },
      this.#lines,
      this.#topLabel,
      this.#cursor,
    );
    this.element = el("figure.chart", {}, el("figcaption", {}, el("h3", {}, title), this.#reading), plot);
  }

  /** A series is `{colour, sign, value(round), filled}`; its sign rides on the playhead. */
  setSeries(series) {
    this.#series = series.map((line) => ({ ...line, marker: el("span.marker", {}, line.sign) }));
    fill(
      this.#cursor,
      this.#series.map((line) => line.marker),
    );
    this.#drawn = null;
  }

  refresh(reading = "") {
    const { source, round } = this.playhead;
    if (this.#drawn !== source.last) this.#draw(source);
    this.#cursor.style.transform = `translateX(${(100 * round) / (source.length || 1)}cqw)`;
    for (const { marker, value } of this.#series)
      marker.style.transform = `translateY(${100 * this.#height(value(round))}cqh)`;
    setText(this.#reading, reading);
  }

  #height(value) {
    return (this.top - value) / (this.top - this.bottom);
  }

  #draw({ last, length }) {
    this.#drawn = last;
    const rounds = Array.from({ length: last + 1 }, (_, round) => round);
    const values = this.#series.map((line) => rounds.map(line.value));
    this.top = ceiling(Math.max(...values.map((line) => Math.max(...line))));
    this.bottom = Math.min(0, ...values.map((line) => Math.min(...line)));
    setText(this.#topLabel, number(this.top));
    const stride = Math.ceil((length + 1) / MOST_POINTS);
    const shown = rounds.filter((round) => round % stride === 0 || round === last);
    const paths = this.#series.map(({ colour, filled }, index) => {
      const point = (round) => `${(round / (length || 1)).toFixed(4)} ${this.#height(values[index][round]).toFixed(4)}`;
      const d = `M${shown.map(point).join("L")}`;
      return [
        filled && svg("path", { d: `${d}V1H0z`, fill: colour, class: "area" }),
        svg("path", { d, stroke: colour }),
      ];
    });
    fill(this.#lines, paths);
  }
}
