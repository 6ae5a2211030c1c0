// <rule-countdown>: the time left until `data-until`, in seconds since 1970.
// When it runs out, "rule-expired" tells the calculators, whose answers may depend on the time.

import { showTimeLeft } from "./clock.js";

class Countdown extends HTMLElement {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;

  connectedCallback() {
    this.#timer = setInterval(() => this.#tick(), 1000);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  #tick() {
    if (!this.dataset.until || showTimeLeft(this)) return;
    delete this.dataset.until;
    document.dispatchEvent(new Event("rule-expired"));
  }
}

customElements.define("rule-countdown", Countdown);
