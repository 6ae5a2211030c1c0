// A live element that holds questions which the reader answers before being told.

import { LiveElement } from "../runtime/live.js";

export class GuessElement extends LiveElement {
  connectedCallback() {
    super.connectedCallback();
    this.onKey("Enter", "[data-ask] input", ({ target }) => this.pressed({ action: "check", argument: target.name }));
  }

  /** @type {LiveElement["shown"]} */
  shown(_reply, pressed) {
    if (!pressed || !["check", "tell"].includes(pressed.action)) return;
    // Marking takes the controls away, so the keyboard goes on from the verdict.
    const verdict = this.querySelector(`[data-ask="${CSS.escape(pressed.argument ?? "")}"][data-mark] .rc-verdict`);
    if (verdict instanceof HTMLElement && this.contains(document.activeElement)) verdict.focus({ preventScroll: true });
  }
}
