// <rule-stray>: where a link opens if its calculator is no longer on the page.

import { RuleElement } from "../runtime/element.js";
import { linked, newCalculator } from "./calculator.js";

class Stray extends RuleElement {
  #follow = () => {
    const { rule } = linked() ?? {};
    if (!rule || document.querySelector(`rule-calculator[data-rule="${CSS.escape(rule)}"]`)) return;
    const [book] = rule.split(".");
    const frame = new Map(Object.entries(JSON.parse(this.dataset.frames ?? "{}"))).get(book);
    if (!frame) return;
    this.replaceChildren(newCalculator({ frame, book, rule }));
  };

  connectedCallback() {
    this.listen(window, "hashchange", this.#follow);
    this.#follow();
  }
}

customElements.define("rule-stray", Stray);
