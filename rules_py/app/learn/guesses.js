// A live element that holds questions which the reader answers before being told.

import { LiveElement } from "../runtime/live.js";

export class GuessElement extends LiveElement {
  /** @type {string | undefined} The question that the reader has just asked to have marked. */
  #marking;

  connectedCallback() {
    super.connectedCallback();
    this.listen(this, "keydown", ({ key, target, isComposing }) => {
      if (key !== "Enter" || isComposing || !target.matches("[data-ask] input")) return;
      this.pressed({ action: "check", argument: target.name });
    });
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    this.#marking = ["check", "tell"].includes(event.action) ? event.argument : undefined;
    super.pressed(event);
  }

  /** @param {import("../runtime/messages.js").Reply} _reply */
  shown(_reply) {
    // Marking takes the controls away, so the keyboard goes on from the verdict.
    const verdict = this.querySelector(`[data-ask="${CSS.escape(this.#marking ?? "")}"][data-mark] .rc-verdict`);
    if (verdict instanceof HTMLElement && this.contains(document.activeElement)) verdict.focus({ preventScroll: true });
    this.#marking = undefined;
  }
}
