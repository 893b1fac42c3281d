// A file that is too large is refused before it is sent, and a double click sends a form once.

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.bytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(target.dataset.bytes) ? target.dataset.tooLarge : "");
  target.reportValidity();
});

const sent = new Set();

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (sent.has(event.target) || (question && !confirm(question))) return event.preventDefault();
  sent.add(event.target);
  document.body.classList.add("sending");
  // Nothing tells a page that the sending was stopped.
  setTimeout(forget, 5000);
});

function forget() {
  sent.clear();
  document.body.classList.remove("sending");
}

addEventListener("pageshow", forget);
document.addEventListener("click", ({ target }) => target.matches("[data-print]") && print());
