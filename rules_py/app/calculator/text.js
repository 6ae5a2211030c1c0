// <rule-text>: one for each page. It rolls the dice in the text when they are tapped, and fills in the chosen save's figures.

import { tumble } from "../kit/dice.js";
import { ask, runtime } from "../runtime/runtime.js";
import { read, snapshot, storage, write } from "../storage/storage.js";

/** @typedef {{html: string, row?: number}} Thrown */

/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** Names dice alike in every language: by their section, their text, and which of their kind they are there. */
function named() {
  const names = new Map();
  const seen = new Map();
  let section = { id: "", title: "" };
  for (const element of all("article :is(h1, h2, h3, .rb-dice)")) {
    if (element.dataset.dice) {
      const kind = `${section.id}:${element.dataset.dice}:${"rows" in element.dataset}`;
      seen.set(kind, (seen.get(kind) ?? 0) + 1);
      names.set(element, { name: `${kind}:${seen.get(kind)}`, section: section.title });
    } else {
      section = {
        id: element.localName === "h1" ? "" : element.id,
        title: element.textContent?.replace(/#$/, "") ?? "",
      };
    }
  }
  return /** @type {Map<HTMLElement, {name: string, section: string}>} */ (names);
}

/**
 * The place for a result, just after its dice.
 * @param {HTMLElement} dice
 */
function outputOf(dice) {
  if (!dice.nextElementSibling?.matches(".rb-thrown")) {
    dice.after(Object.assign(document.createElement("output"), { className: "rb-thrown" }));
  }
  return /** @type {HTMLElement} */ (dice.nextElementSibling);
}

/**
 * Shows a result, and returns the row that it lights.
 * @param {HTMLElement} dice
 * @param {Thrown} thrown
 */
function show(dice, { html, row }) {
  outputOf(dice).innerHTML = html;
  if (!dice.dataset.rows) return undefined;
  const rows = [...(dice.closest("table")?.tBodies[0].rows ?? [])];
  for (const [place, it] of rows.entries()) {
    it.ariaCurrent = place === row ? "true" : null;
    it.toggleAttribute("data-thrown", place === row);
  }
  return rows[row ?? -1];
}

class Text extends HTMLElement {
  /** @type {AbortController | undefined} */
  #connection;
  /** @type {Record<string, Thrown>} This tab's latest results on this page, by the name of their dice. */
  #thrown = {};

  get #book() {
    return this.dataset.store ?? "";
  }

  get #key() {
    return `rulebook-thrown:${this.#book}:${this.closest("article")?.dataset.page}`;
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const options = { signal: this.#connection.signal };
    const article = /** @type {HTMLElement} */ (this.closest("article"));
    const press = (/** @type {Event} */ event) => {
      const dice = /** @type {Element} */ (event.target).closest(".rb-dice");
      if (!(dice instanceof HTMLElement)) return;
      event.preventDefault();
      this.#roll(dice);
    };
    article.addEventListener("click", press, options);
    article.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && press(event), options);
    const changed = (/** @type {any} */ { detail: { book, keys } }) =>
      book === this.#book && keys.some(this.#needs) && this.#figures();
    storage.addEventListener("change", changed, options);
    document.addEventListener("rule-expired", this.#figures, options);
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.#figures(), options);
    runtime.addEventListener("ready", () => this.hasAttribute("data-live") || this.#figures(), options);

    try {
      this.#thrown = JSON.parse(sessionStorage.getItem(this.#key) ?? "{}");
    } catch {
      // With storage blocked, a result lasts as long as its page.
    }
    for (const [dice, { name }] of named()) {
      const title = this.dataset.roll?.replace("#", dice.textContent ?? "");
      Object.assign(dice, { role: "button", tabIndex: 0, title });
      if (this.#thrown[name]) show(dice, this.#thrown[name]);
    }
    this.#figures();
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  #needs = (/** @type {string} */ key) =>
    ["chosen", "settings", "reworded"].includes(key) ||
    key.startsWith("switch:") ||
    key === `save:${read(this.#book, "chosen")}`;

  /**
   * @param {string} op
   * @param {import("../runtime/messages.js").ReaderEvent[]} events
   */
  #ask(op, events) {
    const spec = JSON.parse(this.dataset.spec ?? "{}");
    const store = snapshot(this.#book, this.#needs);
    // If the call fails, the runtime has told the reader.
    return ask({ op, spec, memory: null, events, store, millis: Date.now() }).catch(() => undefined);
  }

  #figures = async () => {
    const chosen = read(this.#book, "chosen") !== null;
    // main.html does the same before the first paint, so that the figures find their room kept.
    document.documentElement.toggleAttribute("data-chosen", chosen);
    const slots = all(".rb-own");
    if (chosen && slots.length > 0) {
      const events = slots.map(({ dataset }) => ({ action: "figure", argument: dataset.own }));
      const figures = (await this.#ask("figures", events))?.figures;
      if (!figures) return;
      for (const [place, [textContent, title]] of figures.entries())
        Object.assign(slots[place], { textContent, title });
    }
    this.toggleAttribute("data-live", true);
  };

  /** @param {HTMLElement} dice */
  async #roll(dice) {
    const output = outputOf(dice);
    if (output.ariaBusy) return;
    output.ariaBusy = "true";
    const [key, { name = "", section = "" } = {}] = [this.#key, named().get(dice)];
    const value = [section, dice.dataset.rows ?? "[]"];
    const reply = await this.#ask("dice", [{ action: "roll", argument: dice.dataset.dice, value }]);
    output.ariaBusy = null;
    if (!reply) return;
    write(this.#book, reply.writes, this);
    this.#thrown[name] = { html: reply.html ?? "", row: reply.row };
    show(dice, this.#thrown[name])?.scrollIntoView({ block: "nearest" });
    tumble(output.querySelectorAll("b"));
    try {
      sessionStorage.setItem(key, JSON.stringify(this.#thrown));
    } catch {
      // As above.
    }
  }
}

customElements.define("rule-text", Text);
