// <rule-answer>: the card above the search results. The box hands it each `query`, and sends it "enter".
// To answer a new kind of thing, add its subjects in subjects.js, its `kind` in subjects.py, and its card in elements.py.

import { tumble } from "../kit/dice.js";
import { make } from "../kit/dom.js";
import { openBook } from "../kit/site.js";
import { LiveElement } from "../runtime/live.js";
import { runtime, status } from "../runtime/runtime.js";
import { read } from "../storage/storage.js";
import { candidates, isLoaded, keyOf, load } from "./subjects.js";

/** After this long a finger may be on its way to a result, so an answer must make do with the room that it has. */
const LATE_MILLISECONDS = 200;

class Answer extends LiveElement {
  #address = new URL(this.dataset.subjects ?? "", location.href);
  #query = "";
  #reading = "";
  /** @type {import("./subjects.js").Subject[]} */
  #subjects = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #late;
  #held = false;
  /** Whether Enter was pressed before its query was answered. */
  #entered = false;

  get query() {
    return this.#query;
  }

  set query(query) {
    this.#query = query;
    this.#entered = false;
    this.#ask();
  }

  get spec() {
    const frame = [document.documentElement.lang, "rq", new URL("./", this.#address).href];
    return { book: "", frame, query: this.#query, reading: this.#reading, subjects: this.#subjects };
  }

  /** Whether the query has numbers or dice, and so is asking for more than a page. */
  get #isSum() {
    return /[0-9０-９%％]/.test(this.#query) && (!isLoaded() || this.#subjects.some(({ kind }) => kind !== "term"));
  }

  get #box() {
    return /** @type {HTMLInputElement} */ (this.closest(".md-search")?.querySelector("input"));
  }

  get isIdle() {
    return !document.querySelector("#__search:checked") || this.#subjects.length === 0;
  }

  connectedCallback() {
    super.connectedCallback();
    // The page, the chosen save or its numbers may have changed while the search was closed.
    this.listen(this.#box, "focus", () => this.#ask());
    this.listen(this, "click", ({ target }) => target.closest("summary") && this.#release());
    this.listen(this, "enter", (event) => this.#enter(event));
    this.onKey("Enter", "input", (event) => this.#enter(event));
    this.listen(runtime, "status", () => status.phase === "failed" && this.#held && this.#standIn());
  }

  async #ask() {
    this.#release();
    if (!isLoaded()) {
      const [query, begun] = [this.#query, performance.now()];
      this.#standIn();
      await load(this.#address);
      if (query !== this.#query) return;
      if (performance.now() - begun > LATE_MILLISECONDS && this.parentElement?.querySelector("a[href]")) this.#freeze();
      if (!isLoaded()) return this.#say("failed");
    }
    this.#reading = openBook() ?? "";
    this.#subjects = candidates(this.#query, this.#reading).map((it) =>
      it.marked && read(`${it.book}:settings`) ? { ...it, text: it.blank } : { ...it, marked: "" },
    );
    const isReady = status.phase === "ready";
    if (this.#subjects.length === 0 || !isReady) this.#hold();
    else this.#late = setTimeout(() => this.#hold(), LATE_MILLISECONDS);
    // A request that is on its way is overtaken, so that its reply is never shown.
    const isWanted = this.#subjects.length > 0 && (isReady || this.#isSum);
    if (isWanted || this.hasAttribute("data-pending")) super.send({ action: "type" });
  }

  /** @param {import("../runtime/messages.js").ReaderEvent[]} events */
  send(...events) {
    if (events.length > 0) this.#release();
    return super.send(...events);
  }

  /** Takes down the answer to any earlier query, and keeps the card at its present height until the next key or tap. */
  #hold() {
    this.#standIn();
    this.#freeze();
  }

  #freeze() {
    this.#held = true;
    if (!this.hidden) this.style.height = `${this.offsetHeight}px`;
  }

  #release() {
    clearTimeout(this.#late);
    this.#held = false;
    this.style.height = "";
  }

  /** Shows what can be said without Python: a term's meaning, that an answer is coming, or nothing. */
  #standIn() {
    const key = keyOf(this.#query);
    const term = this.#subjects.find(({ kind, names }) => kind === "term" && names?.includes(key));
    if (!term) return this.#say({ starting: "starting", ready: "working", failed: "failed" }[status.phase]);
    const head = make("div", "rq-head", make("b", "rq-title", term.title), make("small", "", term.source ?? ""));
    this.firstElementChild?.replaceChildren(make("div", "rq", head, make("p", "rq-text", term.text ?? "")));
    if (!this.#held) this.hidden = false;
  }

  /** @param {string} state */
  #say(state) {
    if (!this.#held) this.hidden = !this.#isSum;
    const words = make("p", "rq-waiting", this.dataset[this.#isSum ? state : "none"] ?? "");
    words.role = "status";
    this.firstElementChild?.replaceChildren(...(this.hidden ? [] : [words]));
  }

  /**
   * Rolls if there are dice. Otherwise goes to what is still asked, or opens the calculator or table.
   * @param {Event} event
   */
  #enter(event) {
    if (this.#isSum && (this.hasAttribute("data-pending") || !isLoaded()) && status.phase !== "failed") {
      this.#entered = true;
      event.preventDefault();
      return;
    }
    if (this.hidden || (!this.#isSum && event.type === "enter")) return;
    const find = (/** @type {string} */ selector) => /** @type {HTMLElement | null} */ (this.querySelector(selector));
    const asked = find(".rq-doubt button, .rc-asking button, .rq-asked :is([aria-invalid], [value=''], select)");
    const button = find('[data-action="roll"]') ?? (asked ? null : find(".rq-open"));
    if (button || asked || find(".rc-error")) event.preventDefault();
    if (button) button.click();
    else asked?.focus();
  }

  failed() {
    clearTimeout(this.#late);
    if (this.#isSum) this.#say("failed");
  }

  /** @type {LiveElement["shown"]} */
  shown({ data }, pressed) {
    clearTimeout(this.#late);
    const isEmpty = !this.querySelector(".rq");
    if (!this.#held) this.hidden = isEmpty;
    else if (isEmpty && !this.hidden) this.#say("none");
    if (pressed && !["settle", "pick"].includes(pressed.action))
      tumble(this.querySelectorAll(".rq-told :is(.rc-die, .rc-card)"));
    if (this.#entered) {
      this.#entered = false;
      if (this.closest(".md-search")?.contains(document.activeElement)) this.#box.form?.requestSubmit();
    } else if (data.unfinished) {
      this.send();
    }
  }
}

customElements.define("rule-answer", Answer);
