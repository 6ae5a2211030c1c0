// <rule-switch>: a book-wide setting. It needs no Python, so the prose follows it at once.

import { entered } from "../kit/controls.js";
import { RuleElement } from "../runtime/element.js";
import { commit } from "../storage/storage.js";

class Switch extends RuleElement {
  #follow = () => {
    const { name, default: usual = "" } = this.dataset;
    const controls = [...this.querySelectorAll("input"), ...this.querySelectorAll("option")];
    const flag = controls[0].hasAttribute("data-flag");
    const stored = this.stored(`switch:${name}`) ?? usual;
    const position = (flag ? ["true", "false"] : controls.map(({ value }) => value)).includes(stored) ? stored : usual;
    for (const control of controls) {
      const on = position === (flag ? "true" : control.value);
      if (control instanceof HTMLOptionElement) control.selected = on;
      else control.checked = on;
    }
    for (const block of document.querySelectorAll("[data-when]")) {
      const [about, ...positions] = (block.getAttribute("data-when") ?? "").split(/[=,]/).map((word) => word.trim());
      if (about === name) block.toggleAttribute("data-off", !positions.includes(position));
    }
  };

  connectedCallback() {
    this.oninput = (/** @type {Event} */ { target }) => {
      const position = String(entered(/** @type {HTMLInputElement} */ (target)));
      if (!commit({ [`${this.book}:switch:${this.dataset.name}`]: position })) this.#follow();
    };
    this.follow(this.#follow);
  }
}

customElements.define("rule-switch", Switch);
