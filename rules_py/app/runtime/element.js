// What all of the site's elements share.

import { isConverting } from "../kit/controls.js";
import { read, storage } from "../storage/storage.js";

export class RuleElement extends HTMLElement {
  #connection = new AbortController();

  get book() {
    return this.dataset.store ?? "";
  }

  /** @param {string} key One of its book's items. */
  stored(key) {
    return read(`${this.book}:${key}`);
  }

  /** Names what this tab keeps for it, alike in every language. @param {string} kind */
  keptAs(kind) {
    return `rulebook-${kind}:${this.book}:${this.closest("article")?.dataset.page}`;
  }

  /**
   * Listens for as long as the element is on the page.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#connection.signal });
  }

  /**
   * Listens for a key in some of its controls, unless an input method is using that key to convert text.
   * @param {string} key
   * @param {string} controls A selector.
   * @param {(event: KeyboardEvent & {target: HTMLInputElement}) => void} listener
   */
  onKey(key, controls, listener) {
    this.listen(this, "keydown", (event) => {
      if (event.key === key && !isConverting(event) && event.target.matches(controls)) listener(event);
    });
  }

  /** @param {() => void} listener Called now, and whenever anything stored changes. */
  follow(listener) {
    this.listen(storage, "change", listener);
    listener();
  }

  /** @param {() => void} listener Called as the reader leaves it by any way. A phone may discard a hidden tab unasked. */
  whenLeft(listener) {
    this.listen(window, "pagehide", listener);
    this.listen(document, "visibilitychange", () => document.hidden && listener());
    this.#connection.signal.addEventListener("abort", listener);
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#connection = new AbortController();
  }
}
