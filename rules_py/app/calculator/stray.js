// <rule-stray>: where a link opens if its calculator is no longer on the page.

import { linked, newCalculator } from "./calculator.js";

class Stray extends HTMLElement {
  #follow = () => {
    const { rule } = linked() ?? {};
    if (!rule || document.querySelector(`rule-calculator[data-rule="${rule}"]`)) return;
    const [book] = rule.split(".");
    const frame = new Map(Object.entries(JSON.parse(this.dataset.frames ?? "{}"))).get(book);
    if (!frame) return;
    this.replaceChildren(newCalculator({ frame, book, rule }));
  };

  connectedCallback() {
    addEventListener("hashchange", this.#follow);
    this.#follow();
  }

  disconnectedCallback() {
    removeEventListener("hashchange", this.#follow);
  }
}

customElements.define("rule-stray", Stray);
