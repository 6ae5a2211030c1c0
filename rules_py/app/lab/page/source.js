// <rule-source>: at the foot of a calculator, its rule as the book declares it, and the way to the lab.

import { make } from "../../kit/dom.js";
import { say } from "../../kit/site.js";
import { button, go } from "./buttons.js";
import { highlighted } from "./editor.js";
import { textOf } from "./frames.js";

/** @typedef {Record<string, {name: string, text: string, uses: string[], open?: true, plain?: true}>} Sources A rule's is by its id. */

/**
 * One definition, and a fold for each other of the book's that it names.
 * @param {Sources} sources
 * @param {string} key
 * @returns {HTMLElement[]}
 */
function definition(sources, key) {
  const { text, uses, plain } = sources[key];
  const folds = uses.map((used) => {
    const fold = make("details", "rc-fold", make("summary", "", sources[used].name));
    fold.addEventListener("toggle", () => fold.append(...definition(sources, used)), { once: true });
    fold.toggleAttribute("open", Boolean(sources[used].open));
    return fold;
  });
  const code = plain ? make("div", "rb-source-code", text) : highlighted(text);
  const lead = make("span", "", say("Uses", "参照"));
  return folds.length > 0 ? [code, make("div", "rb-source-uses", lead, ...folds)] : [code];
}

class Source extends HTMLElement {
  #problem = Object.assign(make("p", "rc-error"), { role: "alert" });

  get #calculator() {
    return /** @type {import("../../runtime/live.js").LiveElement} */ (this.parentElement);
  }

  async connectedCallback() {
    const { rule = "", store = "" } = this.#calculator.dataset;
    const open = button("lab", say("Open in the lab", "ラボで開く"), () => this.#open(), "");
    const close = button("close", say("Close", "閉じる"), () => {
      /** @type {HTMLElement | null} */ (this.#calculator.querySelector("[data-source]"))?.focus();
      this.remove();
    });
    // These are not for the calculator's Python.
    this.addEventListener("click", (event) => event.stopPropagation());
    this.append(
      make("div", "rb-lab-row", make("b", "", say("The rule’s code", "ルールのコード")), open, close),
      this.#problem,
    );
    Object.assign(this, { tabIndex: -1 }).focus({ preventScroll: true });
    try {
      this.append(...definition(JSON.parse(await textOf(LAB.sources[store])), rule));
    } catch {
      this.#problem.textContent = say("The code could not be downloaded.", "コードをダウンロードできませんでした。");
    }
    this.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  async #open() {
    const calculator = this.#calculator;
    // Its memory has the inputs only once Python has answered them.
    await calculator.request([]);
    const { token, problem } = (calculator.memory && (await calculator.request([], "cells"))?.data) ?? {};
    this.#problem.textContent = problem ?? "";
    if (!token) return;
    const lab = document.querySelector("a[data-lab]")?.getAttribute("href");
    go(`${lab}#code=${token}`);
  }
}

customElements.define("rule-source", Source);
