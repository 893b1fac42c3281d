// Carries a seat's text between its page and its sandbox, inside the tab. `page` is the address of the seat's page.
const keyOf = (page, to) => `hand-over/${to}/${page}`;

// Returns whether it worked: storage may be switched off or full.
export function handOver(page, to, round, text) {
  try {
    sessionStorage.setItem(keyOf(page, to), JSON.stringify({ round, text }));
    return true;
  } catch {
    return false;
  }
}

// Returns the text once, and only for the round that it was written for; otherwise null.
export function takeOver(page, to, round) {
  try {
    const handed = JSON.parse(sessionStorage.getItem(keyOf(page, to)));
    sessionStorage.removeItem(keyOf(page, to));
    return handed?.round === round ? handed.text : null;
  } catch {
    return null;
  }
}
