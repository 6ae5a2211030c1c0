// <rule-play>: a play screen. `#move-TOKEN` opens a move's panel, perhaps with a calculator's inputs.
// With `data-scene` it plays the book's scene, which has a store of its own within the item `scene`.

import { focusAwaited, tumble } from "../lib/dice.js";
import { isPlayedFrom, keepLikeness, showLikeness } from "../lib/likeness.js";
import { LiveElement } from "../lib/live.js";
import { ask } from "../lib/runtime.js";
import { keysOf, read, storage } from "../lib/storage.js";

const MOVE = "#move-";
// Keeping a likeness is no part of answering a tap.
const LIKENESS_MILLISECONDS = 300;

class Play extends LiveElement {
  /** The result that was last on the page, by its element's id. */
  #result = "";
  /** Whether the reader has pressed something whose reply is not yet shown. */
  #pressed = false;
  /** @type {(() => void) | undefined} Keeps the likeness of the last reply, if that is still to be done. */
  #unkept;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #keeping;

  get #isScene() {
    return "scene" in this.dataset;
  }

  connectedCallback() {
    // The built page shows the example, which must not be taken for the reader's own numbers.
    const own = this.#isScene ? "scene" : "chosen";
    const saved = "group" in this.dataset ? keysOf(this.book, "save:").length > 0 : read(this.book, own) !== null;
    this.toggleAttribute("data-saved", saved);
    if (!this.#isScene) this.memory = showLikeness(this);
    super.connectedCallback();
    this.listen(document, "rule-expired", () => {
      this.removeAttribute("data-likeness");
      this.send();
    });
    this.listen(storage, "change", () => this.matches("[data-likeness]:not([data-live])") && showLikeness(this));
    this.listen(window, "pagehide", () => this.#keep());
    this.listen(document, "visibilitychange", () => this.#keep());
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

  /** @param {import("../lib/messages.js").ReaderEvent} event */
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

  #keep() {
    this.#unkept?.();
    this.#unkept = undefined;
  }

  /**
   * @param {import("../lib/messages.js").Reply} reply
   * @param {Record<string, string>} store
   */
  async #keepLikeness(reply, store) {
    const { whose: _, ...passing } = /** @type {Record<string, unknown>} */ (reply.memory);
    if (!Object.values(passing).some(Boolean)) return keepLikeness(this, store, reply);
    // The reply says something, such as what was undone, that the next visit will not.
    const plain = await ask({ op: this.localName, spec: this.spec, memory: null, store, millis: Date.now() }).catch(
      () => undefined,
    );
    if (plain) keepLikeness(this, store, plain);
  }

  /**
   * @param {import("../lib/messages.js").Reply} reply
   * @param {Record<string, string>} items
   */
  shown(reply, items) {
    if (!this.#isScene && reply.html && Object.keys(items).some((key) => key.startsWith("save:"))) {
      this.#unkept = () => this.#keepLikeness(reply, items);
      clearTimeout(this.#keeping);
      this.#keeping = setTimeout(() => this.#keep(), LIKENESS_MILLISECONDS);
    }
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
