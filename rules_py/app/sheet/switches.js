// <rule-switch>: a book-wide setting. It needs no Python, so the prose follows it at once.

import { entered } from "../kit/controls.js";
import { read, storage, write } from "../storage/storage.js";

class Switch extends HTMLElement {
  #follow = () => {
    const { store = "", name, default: usual = "" } = this.dataset;
    const controls = [...this.querySelectorAll("input"), ...this.querySelectorAll("option")];
    const flag = controls[0].hasAttribute("data-flag");
    const stored = read(store, `switch:${name}`) ?? usual;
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
      write(this.dataset.store ?? "", { [`switch:${this.dataset.name}`]: position });
    };
    storage.addEventListener("change", this.#follow);
    this.#follow();
  }

  disconnectedCallback() {
    storage.removeEventListener("change", this.#follow);
  }
}

customElements.define("rule-switch", Switch);
