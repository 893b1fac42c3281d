// Pans and zooms an SVG by finger, mouse and keys, and tells a tap from a drag.
const LARGEST_SCALE = 3;
const TAP_SLACK = 8;
const KEY_STEP = 60;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export class Viewport {
  // The map's point in the middle, and screen pixels for each of the map's.
  x = 0;
  y = 0;
  scale = 1;
  #pointers = new Map();
  #travelled = 0;

  constructor(svg, width, height, { tapped, moved }) {
    Object.assign(this, { svg, width, height, moved });
    svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (event.isPrimary) this.#pointers.clear();
      this.#travelled = this.#pointers.size ? Infinity : 0;
      this.#pointers.set(event.pointerId, [event.clientX, event.clientY]);
    });
    svg.addEventListener("pointermove", (event) => this.#drag(event));
    for (const name of ["pointerup", "pointercancel"]) {
      svg.addEventListener(name, (event) => this.#pointers.delete(event.pointerId));
    }
    svg.addEventListener("click", (event) => this.#travelled > TAP_SLACK || tapped(event.target));
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.#apply()).observe(svg);
  }

  get #box() {
    return this.svg.getBoundingClientRect();
  }

  get wholeScale() {
    return Math.min(this.#box.width / this.width, this.#box.height / this.height);
  }

  // Shows all these points with a margin, at no more than this scale.
  fit(points, margin, largest) {
    const [[left, right], [top, bottom]] = bounds(points, margin);
    const { width, height } = this.#box;
    const scale = Math.min(width / (right - left), height / (bottom - top), largest);
    this.lookAt([(left + right) / 2, (top + bottom) / 2], scale);
  }

  // Moves, and zooms out, no more than it takes to show these points.
  include(points, margin) {
    const [across, down] = bounds(points, margin);
    const { width, height } = this.#box;
    const scale = Math.min(width / (across[1] - across[0]), height / (down[1] - down[0]), this.scale);
    const nearest = (middle, [low, high], seen) => Math.min(Math.max(middle, high - seen / 2), low + seen / 2);
    this.lookAt([nearest(this.x, across, width / scale), nearest(this.y, down, height / scale)], scale);
  }

  lookAt([x, y], scale = this.scale) {
    Object.assign(this, { x, y, scale });
    this.#apply();
  }

  // The point of the screen, by default the middle, stays over the same point of the map.
  zoom(factor, at) {
    const box = this.#box;
    const [dx, dy] = at ? [at[0] - box.x - box.width / 2, at[1] - box.y - box.height / 2] : [0, 0];
    const scale = Math.max(Math.min(this.scale * factor, LARGEST_SCALE), this.wholeScale);
    const shift = 1 / this.scale - 1 / scale;
    this.lookAt([this.x + dx * shift, this.y + dy * shift], scale);
  }

  #pan(dx, dy) {
    this.lookAt([this.x - dx / this.scale, this.y - dy / this.scale]);
  }

  #drag(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from || !event.buttons) return;
    const to = [event.clientX, event.clientY];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    this.#travelled = Math.max(this.#travelled, Math.hypot(dx, dy));
    if (this.#travelled <= TAP_SLACK) return;
    this.svg.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, to);
    const other = [...this.#pointers.values()].find((point) => point !== to);
    const distance = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
    const share = other ? 0.5 : 1;
    this.#pan(dx * share, dy * share);
    if (other) this.zoom(distance(to) / distance(from), [(to[0] + other[0]) / 2, (to[1] + other[1]) / 2]);
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), [event.clientX, event.clientY]);
  }

  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) this.#pan(...ARROWS[event.key].map((sign) => sign * KEY_STEP));
    else if (["+", "=", "-"].includes(event.key)) this.zoom(event.key === "-" ? 0.8 : 1.25);
    else return;
    event.preventDefault();
  }

  #apply() {
    const box = this.#box;
    if (!box.width || !box.height) return;
    this.scale = Math.max(this.scale, this.wholeScale);
    const [width, height] = [box.width / this.scale, box.height / this.scale];
    const within = (middle, seen, all) => (seen >= all ? all / 2 : Math.min(Math.max(middle, seen / 2), all - seen / 2));
    this.x = within(this.x, width, this.width);
    this.y = within(this.y, height, this.height);
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
    this.moved();
  }
}

function bounds(points, margin) {
  const axes = [0, 1].map((axis) => points.map((point) => point[axis]));
  return axes.map((values) => [Math.min(...values) - margin, Math.max(...values) + margin]);
}
