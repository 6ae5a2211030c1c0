// <rule-sheet>: the saves, and the form of the chosen one. `#save=TOKEN` offers the save that a link holds.

import { eventOf } from "../kit/controls.js";
import { LiveElement } from "../runtime/live.js";
import { importInto } from "../storage/backup.js";
import { save } from "../storage/download.js";
import { noteExport } from "../storage/persistence.js";

const LINK = "#save=";
const BOX = 'input[type="text"], textarea';

class Sheet extends LiveElement {
  /** @type {HTMLInputElement | HTMLTextAreaElement | undefined} The box that has been typed into and not yet left. */
  #typing;

  connectedCallback() {
    super.connectedCallback();
    this.listen(this, "change", ({ target }) => target.type === "file" && this.#import(target));
    this.listen(this, "focusout", ({ target }) => queueMicrotask(() => this.#left(target)));
    this.listen(this, "keydown", (event) => this.#key(event));
    // Finishing a box may move the buttons, so it waits until the click has landed.
    this.listen(this, "mousedown", (event) => this.#typing && event.target.closest("button") && event.preventDefault());
  }

  /** @param {string} key */
  needs(key) {
    return /^(chosen$|progress$|(save|deleted|undo|draft|switch|house):)/.test(key);
  }

  linkPrefix() {
    return LINK;
  }

  opening() {
    return location.hash.startsWith(LINK) ? [{ action: "open", argument: location.hash.slice(LINK.length) }] : [];
  }

  /** @param {import("../kit/controls.js").Control} control */
  changed(control) {
    // The row no longer shows what its stamp stands for.
    control.closest("[data-stamp]")?.removeAttribute("data-stamp");
    if (!control.matches(BOX)) return super.changed(control);
    this.#typing = /** @type {HTMLInputElement} */ (control);
    this.send({ ...eventOf(control), action: "type" });
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    const box = this.#typing;
    if (event.action === "discard" && event.argument === box?.name) this.#typing = undefined;
    box?.blur();
    this.#finish();
    if (event.action === "print") this.#print();
    else super.pressed(event);
  }

  /**
   * A box keeps the focus when its tab is hidden, and is off the page after Back. Neither finishes the typing.
   * @param {Element} box
   */
  #left(box) {
    if (box === this.#typing && box.isConnected && box !== document.activeElement) this.#finish();
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  #key(event) {
    // Safari ends a composition before the Enter that confirms it, which then has this key code.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || composing || !event.target.matches('input[type="text"]')) return;
    event.preventDefault();
    this.#typing = event.target;
    this.#finish();
  }

  #finish() {
    const box = this.#typing;
    this.#typing = undefined;
    if (box?.isConnected) this.send({ action: "finish", argument: box.name });
  }

  async #print() {
    while (this.isConnected && document.querySelector("rule-sheet[data-pending], rule-printout[data-behind]")) {
      await new Promise(requestAnimationFrame);
    }
    if (this.isConnected) print();
  }

  /** @param {HTMLInputElement} picker */
  async #import(picker) {
    const file = picker.files?.[0];
    if (!file) return;
    const value = file.size > Number(picker.dataset.import) ? null : await file.text();
    picker.value = "";
    const books = [...document.querySelectorAll(".rb-menu a[data-book-id]")];
    const titles = Object.fromEntries(books.map((it) => [it.getAttribute("data-book-id"), it.textContent]));
    this.send({ action: "import", argument: JSON.stringify(titles), value });
  }

  /** @param {import("../runtime/messages.js").Reply} reply */
  async received({ download, elsewhere = {} }) {
    if (download) save(download);
    if (download?.name === `${this.book}-saves.json`) noteExport(this.book);
    for (const [book, part] of Object.entries(elsewhere)) {
      // If Python fails, the runtime says so, and importing again adds only what is missing.
      await importInto(this.spec, book, part).then((report) => this.send(report), console.warn);
    }
  }

  shown() {
    if (!this.isConnected || !location.hash.startsWith(LINK)) return;
    this.scrollIntoView();
    // The link stays in the address until it is answered, so that a reload or the other language asks again.
    if (!this.querySelector("[data-linked]"))
      history.replaceState(history.state, "", location.pathname + location.search);
  }
}

customElements.define("rule-sheet", Sheet);
