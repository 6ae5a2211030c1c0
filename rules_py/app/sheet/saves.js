// <rule-printout>, <rule-chooser> and <rule-log>: what a book keeps in the browser.

import { LiveElement } from "../runtime/live.js";

// Swedish writes a date as ISO does.
const STAMP = { dateStyle: /** @type {const} */ ("short"), timeStyle: /** @type {const} */ ("short") };

class Log extends LiveElement {
  shown() {
    const { format } = new Intl.DateTimeFormat("sv", STAMP);
    for (const time of this.querySelectorAll("time")) time.textContent = format(Number(time.dataset.millis));
    const lines = [...this.querySelectorAll("li")].map((it) => it.textContent).reverse();
    this.querySelector("[data-copy]")?.setAttribute("data-text", lines.join("\n"));
  }
}

customElements.define("rule-printout", class extends LiveElement {});
customElements.define("rule-chooser", class extends LiveElement {});
customElements.define("rule-log", Log);
