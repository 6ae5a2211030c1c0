/** Lets Back close something that covers the page, by giving it an entry of its own in the history. */

export class BackStop {
  #held = false;
  /** Ends the wait for the entry to go. @type {(() => void) | undefined} */
  #gone;
  #settled = Promise.resolve();

  /** @param {() => void} close Called when the reader goes back. */
  constructor(close) {
    addEventListener("popstate", () => {
      if (!this.#held && !this.#gone) return;
      // The browser restores the entry's own scroll position after this event.
      if (this.#gone) setTimeout(this.#gone);
      else {
        this.#held = false;
        close();
      }
      this.#gone = undefined;
    });
  }

  async hold() {
    await this.#settled;
    if (this.#held) return;
    this.#held = true;
    // Instant navigation scrolls to the offset that it finds in an entry.
    history.replaceState({ x: scrollX, y: scrollY }, "");
    history.pushState(history.state, "");
  }

  /** Takes the entry away. Navigate only once that is done, or the step back would undo it. */
  release() {
    this.#settled = this.#settled.then(() => {
      if (!this.#held) return undefined;
      this.#held = false;
      history.back();
      return new Promise((resolve) => {
        this.#gone = resolve;
      });
    });
    return this.#settled;
  }
}
