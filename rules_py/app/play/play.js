// <rule-play>: a play screen. `#move-TOKEN` opens a move's panel, perhaps with a calculator's inputs.
// With `data-scene` it plays the book's scene, which has a store of its own within the item `scene`.

import { focusAwaited, tumble } from "../kit/dice.js";
import { LiveElement } from "../runtime/live.js";
import { commit, storage } from "../storage/storage.js";
import { cacheScreen, showCached, showOwn } from "./cached-screen.js";

class Play extends LiveElement {
  /** The result that was last on the page, by its element's id. */
  #result = "";
  /** @type {import("../runtime/runtime.js").Reply | undefined} The last reply, if the next visit will find the same. */
  #lasting;

  connectedCallback() {
    this.memory = showOwn(this);
    super.connectedCallback();
    this.listen(document, "rule-expired", () => this.removeAttribute("data-cached"));
    this.listen(storage, "change", () => this.matches("[data-cached]:not([data-live])") && showCached(this));
    this.whenLeft(() => {
      if (this.#lasting) cacheScreen(this, this.#lasting);
      this.#lasting = undefined;
    });
    this.listen(this, "focusin", ({ target }) => target.matches("input[inputmode]") && target.select());
    // Once the reader has done something, a reload must not lay a link's inputs over it. Any sooner, and instant
    // navigation might put the fragment back as a second entry in the history.
    for (const type of ["click", "input"]) this.listen(this, type, () => this.forgetLink());
    // A scene's link to the play screen opens the character that was kept, whoever was in use.
    this.listen(this, "click", ({ target }) => {
      const save = target.closest("a")?.closest("[data-chooses]")?.dataset.chooses;
      if (save) commit({ [`${this.book}:chosen`]: save });
    });
    this.onKey("Escape", "*", () => this.querySelector('[data-showing="panel"]') && this.send({ action: "panel" }));
    this.onKey("Enter", 'input[type="text"]', (event) => this.#enter(event));
  }

  linkPrefix() {
    return "#move-";
  }

  opening() {
    return this.token && !("scene" in this.dataset) ? [{ action: "open", argument: this.token }] : [];
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  #enter(event) {
    const { target } = event;
    event.preventDefault();
    if (target.matches(".rc-die input") && focusAwaited(this)) return;
    const go = target.matches(".rc-find") ? null : target.form?.querySelector("[data-go]");
    if (go instanceof HTMLElement) go.click();
    else target.blur();
  }

  /** @type {LiveElement["shown"]} */
  shown(reply, pressed) {
    this.#lasting = reply.data.lasting ? reply : undefined;
    const result = this.querySelector(".rc-result, .rc-drawn")?.id ?? "";
    if (pressed) {
      this.querySelector(".rc-framed")?.scrollIntoView({ block: "nearest" });
      if (result !== this.#result) tumble(this.querySelectorAll(":is(.rc-result, .rc-drawn) .rc-die"));
      const panel = this.querySelector('[data-showing="panel"]');
      if (!focusAwaited(this) && panel instanceof HTMLElement && !panel.contains(document.activeElement)) {
        panel.focus({ preventScroll: true });
      }
    }
    this.#result = result;
  }
}

customElements.define("rule-play", Play);
