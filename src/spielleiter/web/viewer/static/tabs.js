// Panels behind tabs. A panel is `{element, refresh}`, and only the open one is refreshed.

import { el } from "./dom.js";

export class Tabs {
  #tabs = [];
  #open = null;
  #list = el("div.tab-list", { role: "tablist" });
  element = el("section.tabs.card", {}, this.#list);

  add(title, panel) {
    const button = el("button", { type: "button", role: "tab", onclick: () => this.open(panel) }, title);
    const page = el("div.tab-page", { role: "tabpanel", "aria-label": title }, panel.element);
    this.#tabs.push({ button, page, panel });
    this.#list.append(button);
    this.element.append(page);
    this.#show(this.#open ?? panel);
  }

  open(panel) {
    this.#show(panel);
    panel.opened?.();
    this.refresh();
  }

  refresh() {
    this.#open.refresh?.();
  }

  #show(open) {
    this.#open = open;
    for (const { button, page, panel } of this.#tabs) {
      button.ariaSelected = panel === open;
      page.hidden = panel !== open;
    }
  }
}
