// <rule-stray>: where a link opens if its calculator is no longer on the page.

import { linked } from "./calculator.js";

class Stray extends HTMLElement {
  #follow = () => {
    const { rule } = linked() ?? {};
    if (!rule || document.querySelector(`rule-calculator[data-rule="${rule}"]`)) return;
    const [book] = rule.split(".");
    const frame = new Map(Object.entries(JSON.parse(this.dataset.frames ?? "{}"))).get(book);
    if (!frame) return;
    const calculator = Object.assign(document.createElement("rule-calculator"), { className: "rc", role: "group" });
    Object.assign(calculator.dataset, { rule, store: book, spec: JSON.stringify({ frame, book, rule }) });
    calculator.innerHTML = '<form class="rc-body"></form><div class="rc-odds"></div>';
    this.replaceChildren(calculator);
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
