/** The page's end of the search worker, which starts when the reader first turns to the box. */

/** @typedef {import("./index/finder.js").Found} Found */

const script = /** @type {HTMLScriptElement} */ (document.currentScript).src;

export class Client {
  #address;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  isReady = false;

  /** @param {URL} address The index's. */
  constructor(address) {
    this.#address = address;
  }

  /**
   * Undefined if the index could not be had; the next call tries again.
   * @param {() => {query: string, book: string}} wanted Asked when the worker is free, so that stale queries never queue.
   */
  find(wanted) {
    const found = this.#last.then(() => this.#ask(wanted())).catch(() => undefined);
    this.#last = found.then((reply) => {
      this.isReady = Boolean(reply);
      if (reply) return;
      this.#worker?.terminate();
      this.#worker = undefined;
    });
    return found;
  }

  /** @param {{query: string, book: string}} request @returns {Promise<Found | undefined>} */
  #ask(request) {
    return new Promise((resolve, reject) => {
      this.#worker ??= new Worker(new URL(SEARCH_WORKER, script), { name: this.#address.href });
      this.#worker.onmessage = ({ data }) => resolve(data);
      this.#worker.onerror = reject;
      this.#worker.postMessage(request);
    });
  }
}
