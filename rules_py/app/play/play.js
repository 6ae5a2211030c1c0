// <rule-play>: a play screen. `#move-TOKEN` opens a move's panel, perhaps with a calculator's inputs.
// With `data-scene` it plays the book's scene, which has a store of its own within the item `scene`.

import { focusAwaited, tumble } from "../kit/dice.js";
import { LiveElement } from "../runtime/live.js";
import { storage } from "../storage/storage.js";
import { hasSave, isPlayedFrom, keepLikeness, showLikeness, showOwn } from "./cached-screen.js";

const MOVE = "#move-";

class Play extends LiveElement {
  /** The result that was last on the page, by its element's id. */
  #result = "";
  /** Whether the reader has pressed something whose reply is not yet shown. */
  #pressed = false;
  /** @type {(() => void) | undefined} Keeps the last reply as the likeness, for a reader who leaves before a lull. */
  #keep;

  get #isScene() {
    return "scene" in this.dataset;
  }

  connectedCallback() {
    this.memory = showOwn(this);
    super.connectedCallback();
    this.listen(document, "rule-expired", () => {
      this.removeAttribute("data-likeness");
      this.send();
    });
    this.listen(storage, "change", () => this.matches("[data-likeness]:not([data-live])") && showLikeness(this));
    this.listen(window, "pagehide", () => this.#keep?.());
    this.listen(document, "visibilitychange", () => this.#keep?.());
    this.listen(this, "focusin", ({ target }) => target.matches("input[inputmode]") && target.select());
    for (const type of ["click", "input"]) this.listen(this, type, () => this.#forgetLink());
    this.listen(this, "keydown", (event) => this.#key(event));
  }

  /** @param {string} key */
  needs(key) {
    if (this.#isScene) return ["scene", "progress", "chosen"].includes(key);
    return isPlayedFrom(key);
  }

  opening() {
    if (this.#isScene || !location.hash.startsWith(MOVE)) return [];
    return [{ action: "open", argument: location.hash.slice(MOVE.length) }];
  }

  /**
   * Once the reader has done something, a reload must not lay a link's inputs over it. Any sooner, and instant
   * navigation might put the fragment back as a second entry in the history.
   */
  #forgetLink() {
    if (location.hash.startsWith(MOVE)) history.replaceState(history.state, "", location.pathname);
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    this.#pressed = true;
    super.pressed(event);
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  #key(event) {
    const { key, target, isComposing } = event;
    if (key === "Escape" && !isComposing && this.querySelector('[data-showing="panel"]'))
      this.send({ action: "panel" });
    if (key !== "Enter" || isComposing || !target.matches('input[type="text"]')) return;
    event.preventDefault();
    if (target.matches(".rc-die input") && focusAwaited(this)) return;
    const go = target.matches(".rc-find") ? null : target.form?.querySelector("[data-go]");
    if (go instanceof HTMLElement) go.click();
    else target.blur();
  }

  /**
   * @param {import("../runtime/messages.js").Reply} reply
   * @param {Record<string, string>} items
   */
  shown(reply, items) {
    // A reply may say something, such as what was undone, that the next visit will not.
    const { whose: _, ...passing } = /** @type {Record<string, unknown>} */ (reply.memory);
    const isLasting = !this.#isScene && reply.html && hasSave(items) && !Object.values(passing).some(Boolean);
    this.#keep = isLasting ? () => keepLikeness(this.spec, items, reply) : undefined;
    const result = this.querySelector(".rc-result, .rc-drawn")?.id ?? "";
    if (this.#pressed) {
      this.querySelector(".rc-framed")?.scrollIntoView({ block: "nearest" });
      if (result !== this.#result) tumble(this.querySelectorAll(":is(.rc-result, .rc-drawn) .rc-die"));
      const panel = this.querySelector('[data-showing="panel"]');
      if (!focusAwaited(this) && panel instanceof HTMLElement && !panel.contains(document.activeElement)) {
        panel.focus({ preventScroll: true });
      }
    }
    this.#result = result;
    this.#pressed = false;
  }
}

customElements.define("rule-play", Play);
