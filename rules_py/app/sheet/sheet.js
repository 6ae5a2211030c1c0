// <rule-sheet>: the saves, and the form of the chosen one. `#save=TOKEN` offers the save that a link holds.

import { eventOf } from "../kit/controls.js";
import { LiveElement } from "../runtime/live.js";
import { isCurrent } from "../runtime/runtime.js";
import { commit } from "../storage/storage.js";
import { importPython } from "./backup.js";

const BOX = 'input[type="text"], textarea';

class Sheet extends LiveElement {
  /** @type {HTMLInputElement | undefined} The box that has been typed into and not yet finished. */
  #typing;
  /** Whether the focus is in a box, which no other tab may then give to another save or row. */
  #holding = false;
  #pasted = false;
  /** @type {import("../runtime/runtime.js").Reply | undefined} What finishing it would store. */
  #finished;

  connectedCallback() {
    super.connectedCallback();
    this.listen(this, "focusin", ({ target }) => {
      this.#holding = target.matches(BOX);
    });
    this.listen(this, "focusout", ({ target, relatedTarget }) =>
      queueMicrotask(() => this.#blurred(target, relatedTarget)),
    );
    this.onKey("Enter", 'input[type="text"]', (event) => this.#enter(event));
    // Finishing a box may move the buttons, so it waits until the click has landed.
    this.listen(this, "mousedown", (event) => this.#typing && event.target.closest("button") && event.preventDefault());
    this.listen(document, "rule-exporting", () => this.#finish());
    // A page that is being unloaded cannot wait for Python, which has therefore been asked beforehand.
    this.listen(window, "pagehide", () => this.#finished && isCurrent(this.#finished) && commit(this.#finished.writes));
    this.whenLeft(() => this.#finish());
  }

  get spec() {
    const drawn = [...this.querySelectorAll("[data-stamp]")].map((row) => row.getAttribute("data-stamp"));
    return { ...super.spec, drawn, holding: this.#holding, typing: this.#typing !== undefined };
  }

  linkPrefix() {
    return "#save=";
  }

  opening() {
    return this.token ? [{ action: "open", argument: this.token }] : [];
  }

  /** @param {import("../kit/controls.js").Control} control */
  changed(control) {
    this.#finished = undefined;
    if (control.matches(".rc-pasted-export")) {
      // A keyboard may insert it with an event for each line.
      if (control.value) this.send({ action: "file", value: control.value });
      this.#pasted = true;
      control.value = "";
      return;
    }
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
    this.#holding = false;
    box?.blur();
    this.#finish();
    if (event.action === "print") this.#print();
    else super.pressed(event);
  }

  /**
   * @param {Element} box It keeps the focus when only its window loses it.
   * @param {Element | null} next
   */
  #blurred(box, next) {
    if (!this.#holding || box === document.activeElement) return;
    this.#holding = this.contains(next) && Boolean(next?.matches(BOX));
    if (this.#typing) this.#finish();
    else if (!this.#holding) this.send();
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  #enter(event) {
    event.preventDefault();
    this.#typing = event.target;
    this.#finish();
  }

  #finish() {
    const box = this.#typing;
    this.#typing = undefined;
    if (box && this.contains(box)) this.send({ action: "finish", argument: box.name });
  }

  async #print() {
    while (this.isConnected && document.querySelector("rule-sheet[data-pending], rule-printout[data-behind]")) {
      await new Promise(requestAnimationFrame);
    }
    if (this.isConnected) print();
  }

  async #foresee() {
    const [box, typed] = [this.#typing, this.#typing?.value];
    const reply = box && (await this.request([{ action: "finish", argument: box.name }]));
    this.#finished = box?.value === typed ? reply : undefined;
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  received({ data }) {
    if (data.python) this.send({ action: "python-imported", value: importPython(data.python) });
  }

  shown() {
    this.#foresee();
    if (this.#pasted) this.querySelector(".rc-problems")?.scrollIntoView({ block: "center" });
    this.#pasted = false;
    if (!this.isConnected || !this.token) return;
    this.scrollIntoView();
    // The link stays in the address until it is answered, so that a reload or the other language asks again.
    if (!this.querySelector("[data-linked]")) this.forgetLink();
  }
}

customElements.define("rule-sheet", Sheet);
