// An enlarged picture shows the place that was tapped, or else its middle. Not a module, so that it also runs from disk.

/** `across` and `down` are shares of the picture's width and height. */
function centreOn(frame, across, down) {
  const { width, height } = frame.querySelector("img");
  frame.scrollTo(across * width - frame.clientWidth / 2, down * height - frame.clientHeight / 2);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".picture .zoom")) centreOn(target.closest(".picture").querySelector(".frame"), 0.5, 0.5);
});

document.addEventListener("click", ({ target: image, clientX, clientY }) => {
  if (!image.matches(".picture .frame > img")) return;
  const box = image.getBoundingClientRect();
  // The picture may leave margins beside it in its element.
  const width = Math.min(box.width, (box.height * image.naturalWidth) / image.naturalHeight);
  const zoom = image.closest(".picture").querySelector(".zoom");
  zoom.checked = !zoom.checked;
  centreOn(image.parentElement, 0.5 + (clientX - box.x - box.width / 2) / width, (clientY - box.y) / box.height);
});
