// A double click must not send a form twice.
document.addEventListener("submit", (event) => {
  if (event.target.hasAttribute("aria-busy")) event.preventDefault();
  event.target.setAttribute("aria-busy", "true");
});

// The back button may bring the page back as it was left.
window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.removeAttribute("aria-busy");
});
