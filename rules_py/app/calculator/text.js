// <rule-text>: one for each page. It rolls the dice in the text when they are tapped, and fills in the chosen save's figures.

import { tumble } from "../kit/dice.js";
import { LiveElement } from "../runtime/live.js";
import { keep, recall } from "../storage/notes.js";

/** @typedef {{html: string, row?: number | null}} Thrown */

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

class Text extends LiveElement {
  /** @type {Record<string, Thrown>} This tab's latest results on this page, by the name of their dice. */
  #thrown = {};
  #key = "";

  get isIdle() {
    return this.spec.formulas.length === 0;
  }

  get spec() {
    const formulas = this.stored("chosen") === null ? [] : all(".rb-own").map(({ dataset }) => dataset.own);
    return { ...super.spec, formulas };
  }

  connectedCallback() {
    const article = /** @type {HTMLElement} */ (this.closest("article"));
    const press = (/** @type {Event} */ event) => {
      const dice = /** @type {Element} */ (event.target).closest(".rb-dice");
      if (!(dice instanceof HTMLElement)) return;
      event.preventDefault();
      this.#roll(dice);
    };
    this.listen(article, "click", press);
    this.listen(article, "keydown", (event) => ["Enter", " "].includes(event.key) && press(event));
    // main.html does the same before the first paint, so that the figures find their room kept.
    this.follow(() => document.documentElement.toggleAttribute("data-chosen", this.stored("chosen") !== null));
    this.#key = this.keptAs("thrown");
    this.#thrown = recall(this.#key) ?? {};
    for (const [dice, { name }] of named()) {
      const title = this.dataset.roll?.replace("#", dice.textContent ?? "");
      Object.assign(dice, { role: "button", tabIndex: 0, title });
      if (this.#thrown[name]) show(dice, this.#thrown[name]);
    }
    super.connectedCallback();
  }

  /** @param {HTMLElement} dice */
  #roll(dice) {
    const [output, { name = "", section = "" } = {}] = [outputOf(dice), named().get(dice)];
    if (output.ariaBusy) return;
    output.ariaBusy = "true";
    this.send({ action: "roll", argument: dice.dataset.dice, value: [name, section, dice.dataset.rows ?? "[]"] });
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  received({ data: { thrown, figures } }) {
    if (Object.keys(thrown).length > 0) keep(this.#key, Object.assign(this.#thrown, thrown));
    if (!this.isConnected) return;
    const slots = all(".rb-own");
    for (const [place, [textContent, title]] of figures.entries()) Object.assign(slots[place], { textContent, title });
    for (const [dice, { name }] of named()) {
      if (!thrown[name]) continue;
      show(dice, thrown[name])?.scrollIntoView({ block: "nearest" });
      outputOf(dice).ariaBusy = null;
      tumble(outputOf(dice).querySelectorAll("b"));
    }
  }

  failed() {
    for (const output of all(".rb-thrown")) output.ariaBusy = null;
  }
}

customElements.define("rule-text", Text);
