// <rule-house>: the table's page. `#rules=TOKEN` offers the rules that a link holds, and `#table=TITLE` shows a table.

import { eventOf } from "../kit/controls.js";
import { tumble } from "../kit/dice.js";
import { SettingsElement } from "./settings.js";

const TABLE = "#table=";

class House extends SettingsElement {
  /** Whether the address names something that is yet to be brought into view. */
  #arriving = false;

  connectedCallback() {
    super.connectedCallback();
    this.listen(this, "click", ({ target }) => this.#insert(target.closest("[data-insert]")?.dataset.insert));
    // The built page shows the book's rules, which must not be taken for the reader's own.
    const isOwn = "house" in document.documentElement.dataset || this.stored("house-draft") !== null;
    this.toggleAttribute("data-saved", isOwn || Boolean(this.token));
  }

  linkPrefix() {
    return "#rules=";
  }

  opening() {
    const { hash } = location;
    this.#arriving = hash.length > 1;
    if (this.token) return [{ action: "open", argument: this.token }];
    const title = hash.startsWith(TABLE) && new URLSearchParams(hash.slice(1)).get("table");
    return title ? [{ action: "find", argument: title }] : [];
  }

  /** @param {import("../kit/controls.js").Control} control */
  changed(control) {
    const isEditor = control.matches('.rc-editor :is(input[type="text"], textarea)');
    this.send({ ...eventOf(control), ...(isEditor && { action: "type" }) });
  }

  /** @type {SettingsElement["shown"]} */
  shown(_reply, { action, argument = "" } = { action: "" }) {
    if (!this.isConnected) return;
    if (action === "print") print();
    if (action === "roll") tumble(this.querySelectorAll(".rc-drawn .rc-die"));
    if (action === "change") document.getElementById(argument)?.scrollIntoView({ block: "nearest" });
    if (action === "save") this.#pointAtFault(argument);
    if (action === "accept" || action === "decline") scrollTo(0, 0);
    if (this.#arriving) this.#arrive();
    // The link stays in the address until it is answered, so that a reload or the other language asks again.
    if (!this.querySelector(".rc-house-offer")) this.forgetLink();
  }

  /** Writes a name at the caret, as if it were typed. @param {string} [name] */
  #insert(name) {
    const box = this.querySelector('textarea[name="calculators.text"]');
    if (!name || !(box instanceof HTMLTextAreaElement)) return;
    box.setRangeText(name, box.selectionStart, box.selectionEnd, "end");
    box.focus({ preventScroll: true });
    this.changed(box);
  }

  #arrive() {
    this.#arriving = false;
    const target = location.hash.startsWith(TABLE)
      ? this.querySelector('[aria-expanded="true"]')?.closest("li")
      : document.getElementById(location.hash.slice(1));
    target?.closest("details")?.toggleAttribute("open", true);
    target?.scrollIntoView();
  }

  /**
   * Puts the caret on the line that an error names, as a box does not number them.
   * @param {string} editor
   */
  #pointAtFault(editor) {
    const box = this.querySelector(`textarea[name="${CSS.escape(editor)}.text"][data-line]`);
    if (!(box instanceof HTMLTextAreaElement)) return;
    const end = box.value.split("\n").slice(0, Number(box.dataset.line)).join("\n").length;
    box.setSelectionRange(end, end);
    box.focus();
  }
}

customElements.define("rule-house", House);
