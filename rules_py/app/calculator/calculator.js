// <rule-calculator>: a rule's form. Its odds follow the answer, and it lights the row of its lookup table.

import { focusAwaited, tumble } from "../kit/dice.js";
import { morph } from "../kit/morph.js";
import { LiveElement } from "../runtime/live.js";
import { among } from "../storage/storage.js";
import { setFolds } from "./folds.js";
import { closePanel, openPanel, panelOf, wasOpen } from "./what-if.js";

/** `#link=RULE~N~TOKEN` opens the page's Nth calculator of that rule, or its first if there are now fewer. */
const LINK = /^#link=([^~]+)~(\d+)~(.*)$/;

/** The link that the page's address holds, if any. */
export function linked() {
  const [, rule, place, token] = location.hash.match(LINK) ?? [];
  // A rule's id may be Japanese, which an address holds in percent-encoding.
  return rule ? { rule: new URLSearchParams(`=${rule}`).get("") ?? "", place: Number(place), token } : undefined;
}

/** After this long, the reader is told that the odds are slow in coming. */
const PATIENCE_MILLISECONDS = 700;

export class Calculator extends LiveElement {
  /** The odds that the inputs call for; `.rc-odds` bears the mark of those that it shows. */
  #odds = "";
  #workingOut = false;
  /** Whether Enter was pressed in a die before the next one was drawn. */
  #onward = false;
  /** The height to keep through the first reply, which may bring a save's numbers in place of the example's. */
  #held = 0;

  get resumes() {
    return true;
  }

  connectedCallback() {
    super.connectedCallback();
    setFolds(this);
    const width = innerWidth;
    this.listen(window, "resize", () => innerWidth !== width && this.removeAttribute("style"));
    for (const type of ["input", "click"]) {
      this.listen(this, type, () => this.hasAttribute("data-pending") && this.leaveLink());
    }
    this.listen(this, "focusin", ({ target }) => target.matches(".rc-die input") && target.select());
    this.onKey("Enter", ".rc-die input", () => {
      if (!focusAwaited(this)) this.#onward = this.hasAttribute("data-pending");
    });
    if (wasOpen(this)) openPanel(this);
    this.#markPanel();
  }

  /** Once the reader has changed it, the address names only the calculator, and the link can be opened anew. */
  leaveLink() {
    this.forgetLink(this.linkPrefix());
  }

  /** Returns the button that opens the What if panel, having told it whether that is open. */
  #markPanel() {
    const button = /** @type {HTMLElement | null} */ (this.querySelector('[data-action="vary"]'));
    if (button) button.ariaExpanded = String(panelOf(this) !== null);
    return button;
  }

  get #namesakes() {
    return [...document.querySelectorAll(`rule-calculator[data-rule="${this.dataset.rule}"]`)];
  }

  opening() {
    const { rule, place = 0, token } = linked() ?? {};
    if (rule !== this.dataset.rule || (this.#namesakes[place] ?? this.#namesakes[0]) !== this) return [];
    this.toggleAttribute("data-linked", true);
    requestAnimationFrame(() => this.scrollIntoView());
    return token ? [{ action: "open", argument: token }] : [];
  }

  get token() {
    return "linked" in this.dataset && linked()?.rule === this.dataset.rule ? (linked()?.token ?? "") : "";
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    if (event.action === "print") {
      this.toggleAttribute("data-printing", true);
      addEventListener("afterprint", () => this.removeAttribute("data-printing"), { once: true });
      print();
    } else if (event.action === "vary") {
      const wasShown = panelOf(this) !== null;
      if (wasShown) closePanel(this);
      else openPanel(this, { wanted: "true" });
      this.leaveLink();
      const button = this.#markPanel();
      if (wasShown) button?.focus();
    } else {
      const panel = event.action === "link" && panelOf(this)?.memory;
      super.pressed(panel ? { ...event, value: JSON.stringify(panel) } : event);
    }
  }

  linkPrefix() {
    return `#link=${encodeURIComponent(this.dataset.rule ?? "")}~${this.#namesakes.indexOf(this)}~`;
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  received({ items, read, data }) {
    if (data.what_if) openPanel(this, { linked: JSON.stringify(data.what_if) });
    const lent = !this.hasAttribute("data-live") && [...items.keys()].some(among(read));
    this.#held = lent ? this.getBoundingClientRect().height : 0;
  }

  /** Gives any room that is left over to the answer, and takes any that is lacking from the hidden story. */
  #holdHeight() {
    const height = (/** @type {string} */ part) => this.querySelector(part)?.getBoundingClientRect().height ?? 0;
    const spare = this.#held - this.getBoundingClientRect().height;
    if (spare > 0) this.style.setProperty("--answer-room", `${height(".rc-answer") + spare}px`);
    if (spare < 0) this.style.setProperty("--story-room", `${Math.max(0, height(".rc-source") + spare)}px`);
  }

  /** @type {LiveElement["shown"]} */
  shown({ data }, pressed) {
    setFolds(this);
    if (this.#held) this.#holdHeight();
    if (pressed?.action === "clear" || this.#onward) focusAwaited(this);
    this.#onward = false;
    if (pressed?.action === "roll") tumble(this.querySelectorAll(".rc-tray :is(.rc-die, .rc-card)"));
    this.#showAwaited();
    this.#light(data.lit, { reveal: this.contains(document.activeElement) });
    this.#odds = data.odds;
    this.#showOdds();
    this.#markPanel();
    this.dispatchEvent(new Event("rule-answered"));
  }

  /** The tray scrolls when it is full, and the die to type next is its last. */
  #showAwaited() {
    const tray = this.querySelector(".rc-tray:has([data-awaited])");
    const next = tray?.querySelector("[data-awaited]");
    if (tray && next instanceof HTMLElement && !next.contains(document.activeElement)) {
      tray.scrollLeft = next.offsetLeft + Math.min(next.offsetWidth, tray.clientWidth) - tray.clientWidth;
    }
  }

  /**
   * @param {[string, string, number | null][]} lit Each table, row and cell in use.
   * @param {{reveal: boolean}} options
   */
  #light(lit, { reveal }) {
    const table = this.nextElementSibling;
    if (!(table instanceof HTMLElement) || !this.dataset.lights) return;
    for (const row of table.querySelectorAll("tr")) {
      const marks = lit.filter(([id, key]) => id === table.dataset.table && key === row.dataset.row);
      row.ariaCurrent = marks.length > 0 ? "true" : null;
      for (const cell of row.cells) {
        cell.toggleAttribute(
          "data-lit",
          marks.some(([, , column]) => column === cell.cellIndex),
        );
      }
    }
    const [cell, scroller] = [table.querySelector("[data-lit]"), table.querySelector(".rc-scroll")];
    if (reveal && cell instanceof HTMLElement && scroller) {
      scroller.scrollLeft = cell.offsetLeft - scroller.clientWidth / 2;
    }
  }

  /** Python works on odds a slice at a time, so any answer that is asked for meanwhile goes first. */
  async #showOdds() {
    const panel = this.querySelector(".rc-odds");
    if (!(panel instanceof HTMLElement)) return;
    const current = () => panel.dataset.odds === this.#odds;
    panel.ariaBusy = current() ? null : "true";
    if (this.#workingOut) return;
    this.#workingOut = true;
    let begun = { odds: "", at: 0 };
    while (!current() && this.isConnected) {
      if (begun.odds !== this.#odds) {
        // Let the answer be painted first.
        if (!document.hidden) await new Promise(requestAnimationFrame);
        begun = { odds: this.#odds, at: performance.now() };
      }
      const { odds } = begun;
      const reply = odds ? await this.request([], "odds") : undefined;
      const done = reply?.data.done ?? true;
      if (odds !== this.#odds || (!done && performance.now() - begun.at < PATIENCE_MILLISECONDS)) continue;
      const fresh = /** @type {HTMLElement} */ (panel.cloneNode());
      fresh.innerHTML = reply?.html ?? "";
      fresh.dataset.odds = done ? odds : "unfinished";
      fresh.ariaBusy = null;
      morph(panel, fresh);
    }
    panel.ariaBusy = null;
    this.#workingOut = false;
  }
}

/**
 * Makes a calculator that the build did not put on the page. It is empty until Python answers it.
 * @param {{frame: unknown, book: string, rule: string}} spec
 */
export function newCalculator(spec) {
  const calculator = /** @type {Calculator} */ (document.createElement("rule-calculator"));
  calculator.id = `rc-made-${spec.rule}`;
  Object.assign(calculator, { className: "rc", role: "group", innerHTML: '<form class="rc-body"></form>' });
  Object.assign(calculator.dataset, { rule: spec.rule, store: spec.book, spec: JSON.stringify(spec) });
  return calculator;
}

customElements.define("rule-calculator", Calculator);
