// As much of a page as the modules under test touch. Import this before them.

/** localStorage with a quota in characters, as a browser counts it. Its items are its own enumerable properties. */
class Storage {
  #quota = Number.POSITIVE_INFINITY;

  /** Empties it, puts these items in, and leaves this much room. */
  reset(items = {}, room = Number.POSITIVE_INFINITY) {
    for (const key of Object.keys(this)) delete this[key];
    Object.assign(this, items);
    this.#quota = this.#size + room;
  }

  get #size() {
    return Object.entries(this).flat().join("").length;
  }

  get length() {
    return Object.keys(this).length;
  }

  getItem(key) {
    return Object.hasOwn(this, key) ? this[key] : null;
  }

  setItem(key, text) {
    const freed = Object.hasOwn(this, key) ? key.length + this[key].length : 0;
    if (this.#size - freed + key.length + text.length > this.#quota) throw new Error("QuotaExceededError");
    this[key] = text;
  }

  removeItem(key) {
    delete this[key];
  }
}

export class Element {
  /** `matching` has the selectors, or parts of them, that it answers to. */
  constructor(...matching) {
    this.closest = (selector) => (matching.some((it) => selector.includes(it)) ? this : null);
  }
}

const listeners = new Map();

/** Calls the window's listeners with an event of this type. */
export function fire(type, event) {
  for (const listener of listeners.get(type) ?? []) listener(event);
}

Object.assign(globalThis, {
  window: globalThis,
  Element,
  localStorage: new Storage(),
  addEventListener: (type, listener) => listeners.set(type, [...(listeners.get(type) ?? []), listener]),
  ITEMS: { "log:": { slight: true }, "save:": { exported: true }, settings: { version: 1 } },
});
