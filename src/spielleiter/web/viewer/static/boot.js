// Unpacks the page's data and starts the page with it.

import { el } from "./dom.js";
import { language } from "./language.js";
import { t } from "./messages.js";

async function unpacked() {
  const text = atob(document.getElementById("data").textContent);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** What `start` returns becomes `window.viewer`, for the console, tests and benchmarks. */
export async function boot(start) {
  document.documentElement.lang = language;
  const data = await unpacked().catch(() => null);
  if (!data) return document.body.append(el("p.failure", { role: "alert" }, t("damaged")));
  // A canvas does not draw its text again when a font arrives.
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  window.viewer = start(data);
}

/** An address that ends in `#120` opens at round 120. */
export function followAddress(playhead) {
  const follow = () =>
    /^#\d+$/.test(location.hash) && playhead.seek(location.hash.slice(1) - playhead.source.firstRound);
  addEventListener("hashchange", follow);
  follow();
}
