// <rule-countdown>: the time left until `data-until`, in seconds since 1970.
// When it runs out, "rule-expired" tells the calculators, whose answers may depend on the time.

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
    const { until, over = "" } = this.dataset;
    if (!until) return;
    const left = Number(until) - Math.floor(Date.now() / 1000);
    this.textContent = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : over;
    if (left > 0) return;
    delete this.dataset.until;
    document.dispatchEvent(new Event("rule-expired"));
  }
}

customElements.define("rule-countdown", Countdown);
