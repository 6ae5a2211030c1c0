// <rule-follower>: one for each page that states a setting. It has figures, tables and passages follow the table's.
// <rule-setting>: the control of one setting, beside its rule. Neither asks Python anything until there are settings.

import morphdom from "morphdom";
import { withoutFigures } from "../kit/figures.js";
import { LiveElement } from "../runtime/live.js";
import { ask, runtime } from "../runtime/runtime.js";
import { read, storage } from "../storage/storage.js";

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`article ${selector}`)]);

/**
 * The stored values, unchecked: enough to tell at once what Python must be asked about.
 * @param {string | null} item
 * @returns {Record<string, unknown>}
 */
function valuesIn(item) {
  try {
    return { ...JSON.parse(item ?? "{}").values };
  } catch {
    return {};
  }
}

/** @param {HTMLElement} element */
function eventFor({ dataset }) {
  if (dataset.figure) return { action: "figure", argument: dataset.figure };
  if (dataset.table) return { action: "table", argument: dataset.table };
  if (dataset.marked) return { action: "marked", argument: dataset.marked };
  return { action: "differs", argument: dataset.follows };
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

class Follower extends HTMLElement {
  /** @type {AbortController | undefined} */
  #connection;
  /** @type {Set<HTMLElement>} All that has been worked out again, and so may no longer be as it was built. */
  #touched = new Set();

  get #item() {
    return read(this.dataset.store ?? "", "settings");
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const options = { signal: this.#connection.signal };
    const changed = (/** @type {any} */ { detail: { book, keys } }) =>
      book === this.dataset.store && keys.includes("settings") && this.#follow();
    storage.addEventListener("change", changed, options);
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.#follow(), options);
    runtime.addEventListener("ready", () => this.hasAttribute("data-live") || this.#follow(), options);
    this.#follow();
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  async #follow() {
    const item = this.#item;
    const values = valuesIn(item);
    this.#choosePassages(values);
    for (const element of item ? all("[data-follows]") : []) {
      if (!element.dataset.follows?.split(" ").some((name) => name in values)) continue;
      // A live element answers for itself.
      if (element instanceof LiveElement || element.dataset.spec) element.toggleAttribute("data-stale", true);
      else this.#touched.add(element);
    }
    const elements = [...this.#touched];
    for (const element of elements) {
      element.toggleAttribute("data-stale", true);
      if (element.dataset.meaning) element.dataset.meaning = withoutFigures(element.dataset.marked ?? "");
    }
    // main.html sets this before the first paint, when nothing yet tells which figures are the reader's own.
    document.documentElement.removeAttribute("data-unsettled");
    this.toggleAttribute("data-live", !item && elements.length === 0);
    if (this.hasAttribute("data-live")) return;

    const request = { op: this.localName, spec: JSON.parse(this.dataset.spec ?? "{}"), memory: null };
    /** @type {Record<string, string>} */
    const store = item ? { settings: item } : {};
    // If the call fails, the runtime has told the reader, and the book's figures stay struck out.
    const reply = await ask({ ...request, store, events: elements.map(eventFor) }).catch(() => undefined);
    if (!reply?.figures || item !== this.#item || !this.isConnected) return;
    for (const [place, answer] of reply.figures.entries()) {
      show(elements[place], answer);
      elements[place].removeAttribute("data-stale");
    }
    this.#choosePassages(/** @type {Record<string, string>} */ (reply.memory));
    this.toggleAttribute("data-live", true);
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

class Setting extends LiveElement {
  #asBuilt = true;

  /** @param {import("../runtime/messages.js").ReaderEvent[]} events */
  async send(...events) {
    if (events.length > 0) turned = this;
    this.#asBuilt &&= events.length === 0 && read(this.book, "settings") === null;
    if (this.#asBuilt) this.toggleAttribute("data-live", true);
    else await super.send(...events);
  }
}

customElements.define("rule-follower", Follower);
customElements.define("rule-setting", Setting);
