// Mouse and fingers on the board: hover, click, drag to pan, wheel or pinch to zoom.

const DRAG_FROM = 5;

export function attachPointer(stage) {
  const { board } = stage;
  const { canvas, camera } = board;
  const down = new Map();
  let dragged = 0;

  const pixelOf = (event) => ({ x: event.offsetX * board.density, y: event.offsetY * board.density });
  const cellOf = (event) => camera.cellAt(pixelOf(event).x, pixelOf(event).y);

  function drag(event) {
    const [from, to] = [down.get(event.pointerId), pixelOf(event)];
    dragged += Math.hypot(to.x - from.x, to.y - from.y) / board.density;
    down.set(event.pointerId, to);
    if (dragged < DRAG_FROM) return;
    const other = [...down.values()].find((point) => point !== to);
    const gap = (point) => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
    if (other) stage.zoom(gap(to) / gap(from), other);
    else stage.pan(from.x - to.x, from.y - to.y);
    stage.hover(null);
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    dragged = down.size ? DRAG_FROM : 0;
    down.set(event.pointerId, pixelOf(event));
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (down.has(event.pointerId)) drag(event);
    else stage.hover(cellOf(event), { x: event.offsetX, y: event.offsetY });
  });
  canvas.addEventListener("pointerup", (event) => {
    if (down.delete(event.pointerId) && dragged < DRAG_FROM) stage.click(cellOf(event), event);
  });
  canvas.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  canvas.addEventListener("pointerleave", () => stage.hover(null));
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A touchpad's pinch arrives as a fine wheel with Ctrl held.
    stage.zoom(Math.exp(-pixels / (event.ctrlKey ? 120 : 500)), pixelOf(event));
  };
  canvas.addEventListener("wheel", wheel, { passive: false });
}
