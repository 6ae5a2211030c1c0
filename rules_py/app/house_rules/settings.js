// <rule-follower>: one for each page that states a setting. It has figures, tables and passages follow the table's.
// <rule-setting>: the control of one setting, beside its rule. Neither asks Python anything until there are settings.
// The build notes in `data-follows` which settings each thing read, and nothing else can differ.

import morphdom from "morphdom";
import { LiveElement } from "../runtime/live.js";
import { itemOf } from "./stored.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`article ${selector}`)]);

/** What an element states, as Python is asked about it. @param {HTMLElement} element */
function statedBy({ dataset }) {
  const kind = ["figure", "table", "marked"].find((it) => dataset[it]) ?? "follows";
  return [kind, dataset[kind]];
}

/**
 * @param {HTMLElement} element
 * @param {[string, string]} answer Its words or its table, and what the book says if that differs.
 */
function show(element, [answer, title]) {
  if (element.dataset.table) {
    morphdom(element, answer, {
      childrenOnly: true,
      onBeforeElUpdated(from, to) {
        // A row stays lit, and a cell that says the same keeps its dice.
        if (from.localName === "tr") to.ariaCurrent = from.ariaCurrent;
        return !(from.matches("td, th") && from.textContent === to.textContent);
      },
    });
  } else if (element.dataset.meaning) {
    element.dataset.meaning = answer;
  } else {
    Object.assign(element, { textContent: answer, title });
  }
}

/** @type {Setting | undefined} The control that the reader has just turned. */
let turned;

class Follower extends LiveElement {
  /** @type {Set<HTMLElement>} All that has been worked out again, and so may no longer be as it was built. */
  #touched = new Set();
  /** @type {string | null | undefined} The stored settings, when they were last looked at. */
  #followed;

  get isIdle() {
    return this.stored("settings") === null && this.#touched.size === 0;
  }

  get spec() {
    return { ...super.spec, stated: [...this.#touched].map(statedBy) };
  }

  connectedCallback() {
    this.follow(() => this.#doubt());
    super.connectedCallback();
  }

  /** Strikes out whatever the settings may have changed. If Python fails, it stays so. */
  #doubt() {
    if (this.#followed === this.stored("settings")) return;
    this.#followed = this.stored("settings");
    const values = { ...itemOf(this.book, "settings")?.values };
    this.#choosePassages(values);
    for (const element of this.#followed ? all("[data-follows]") : []) {
      if (!element.dataset.follows?.split(" ").some((name) => name in values)) continue;
      // A live element answers for itself.
      if (element.dataset.spec) element.toggleAttribute("data-stale", true);
      else this.#touched.add(element);
    }
    for (const element of this.#touched) {
      element.toggleAttribute("data-stale", true);
      if (element.dataset.meaning) element.dataset.meaning = element.dataset.blank;
    }
    // main.html sets this before the first paint, when nothing yet tells which figures are the reader's own.
    document.documentElement.removeAttribute("data-unsettled");
    this.removeAttribute("data-live");
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  shown({ data: { answers, values } }) {
    if (!this.isConnected) return;
    for (const [place, element] of [...this.#touched].slice(0, answers.length).entries()) {
      show(element, answers[place]);
      element.removeAttribute("data-stale");
    }
    this.#choosePassages(values);
  }

  /** @param {Record<string, unknown>} values */
  #choosePassages(values) {
    const inForce = { ...JSON.parse(this.dataset.defaults ?? "{}"), ...values };
    const top = () => turned?.getBoundingClientRect().top ?? 0;
    const before = top();
    for (const passage of all("[data-under]")) {
      const [name, ...wanted] = (passage.dataset.under ?? "").split(/[=,]/);
      passage.hidden = !wanted.includes(String(inForce[name]));
    }
    // A passage that appears above the control must not slide the other reading under the finger.
    if (turned) scrollBy({ top: top() - before, behavior: "instant" });
    turned = undefined;
  }
}

/** An element with settings' controls. Python is told when one of their boxes is left. */
export class SettingsElement extends LiveElement {
  connectedCallback() {
    super.connectedCallback();
    this.listen(this, "change", ({ target }) => {
      if (target.matches('.rc-setting [type="text"]')) this.send({ action: "finish", argument: target.name });
    });
  }
}

class Setting extends SettingsElement {
  get isIdle() {
    return this.stored("settings") === null && this.memory === null;
  }

  /** @param {import("../runtime/messages.js").ReaderEvent[]} events */
  send(...events) {
    if (events.length > 0) turned = this;
    return super.send(...events);
  }
}

customElements.define("rule-follower", Follower);
customElements.define("rule-setting", Setting);
