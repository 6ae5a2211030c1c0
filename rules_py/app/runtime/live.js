// An element that Python keeps up to date: it sends the reader's events, and shows the HTML that comes back.

import { copyFrom } from "../kit/clipboard.js";
import { alreadyChanged, eventOf } from "../kit/controls.js";
import { fileEvent } from "../kit/files.js";
import { morph } from "../kit/morph.js";
import { lang } from "../kit/site.js";
import { download } from "../storage/download.js";
import { keep, recall } from "../storage/notes.js";
import { among, commit, storage } from "../storage/storage.js";
import { RuleElement } from "./element.js";
import { ask, isCurrent, runtime } from "./runtime.js";

/**
 * @typedef {import("./messages.js").ReaderEvent} ReaderEvent
 * @typedef {import("./runtime.js").Reply} Reply
 */

// Others catch up with a change once typing pauses, so that they never stand in the way of the next key.
const CATCH_UP_MILLISECONDS = 60;
// An answer to older input fades after this long. Styling `data-pending` itself would restyle it twice at every key.
const SLOW_MILLISECONDS = 200;

/** @param {ReaderEvent} event Whether it may be sent a second time. No press that changes anything is repeated. */
const repeatable = ({ action }) => ["type", "edit", "enter", "open", "try", "resume", "tell"].includes(action);

export class LiveElement extends RuleElement {
  /** @type {unknown} Python's own notes, handed back with the next request. */
  memory = null;
  /** @type {ReaderEvent[]} */
  #events = [];
  /** @type {ReaderEvent[]} Those that Python has been sent and has yet to answer. */
  #asked = [];
  /** @type {ReaderEvent | undefined} The last press, until its reply is shown. */
  #pressed;
  /** Whether the reader has done anything here, now or on an earlier visit in this tab. */
  #used = false;
  #due = false;
  #busy = false;
  /** Whether a press that changes a save has yet to be answered, as while Python is starting. */
  #changing = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #catchUp;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #slow;
  /** Whether the page shows the last reply, which a later event may have overtaken. */
  #current = false;
  /** Whether the last reply read an item. Before the first, any of the book's may matter. */
  #reads = (/** @type {string} */ name) => name.startsWith(`${this.book}:`);

  /** Whether this tab brings the element back as the reader left it. */
  get resumes() {
    return false;
  }

  /** Whether the page is right as it stands, so that Python need be asked only about an event. */
  get isIdle() {
    return false;
  }

  get spec() {
    return JSON.parse(this.dataset.spec ?? "{}");
  }

  /** @param {Reply} _reply Called once its writes are made, even if a later event has overtaken it. */
  received(_reply) {}

  /**
   * Called when a reply is on the page.
   * @param {Reply} _reply
   * @param {ReaderEvent} [_pressed] The press that it answers.
   */
  shown(_reply, _pressed) {}

  /** Called when Python could not answer. The runtime has told the reader. */
  failed() {}

  /** What happens in a live element within this one is that element's own business. @type {RuleElement["listen"]} */
  listen(target, type, listener) {
    const isOwn = (/** @type {Event} */ event) => event.composedPath().find((it) => it instanceof LiveElement) === this;
    super.listen(target, type, (event) => (target !== this || isOwn(event)) && listener(event));
  }

  connectedCallback() {
    this.listen(this, "submit", (event) => event.preventDefault());
    this.listen(this, "input", ({ target }) => target.type !== "file" && this.changed(target));
    this.listen(this, "change", async ({ target }) => {
      const picked = target.type === "file" && (await fileEvent(target));
      if (picked) this.send(picked);
    });
    this.listen(this, "click", ({ target }) => {
      const button = target.closest("button[data-action], button[data-enter]");
      if (!button || (this.#changing && "changes" in button.dataset)) return;
      this.#changing ||= "changes" in button.dataset;
      this.pressed(eventOf(button));
    });
    for (const [key, action] of Object.entries({ ArrowUp: "up", ArrowDown: "down" })) {
      this.onKey(key, ".rc-number input", (event) => {
        event.preventDefault();
        this.send({ action, argument: event.target.name, move: eventOf(event.target).move });
      });
    }
    this.listen(window, "hashchange", () => this.send(...this.opening()));
    this.listen(runtime, "ready", () => this.#busy || this.send());
    // An answer may depend on the time.
    this.listen(document, "rule-expired", () => this.send());
    this.listen(storage, "change", ({ detail: { names, source } }) => {
      if (source === this || (names && !names.some(this.#reads))) return;
      this.toggleAttribute("data-behind", true);
      clearTimeout(this.#catchUp);
      this.#catchUp = setTimeout(() => {
        this.#catchUp = undefined;
        if (this.isConnected) this.send();
      }, CATCH_UP_MILLISECONDS);
    });
    const typed = alreadyChanged(this).map(eventOf);
    this.send(...(this.resumes ? this.#resume(typed.length > 0) : this.opening()), ...typed);
  }

  /**
   * What this tab has kept of it: the events that bring it back, and how it looked in a language.
   * @returns {{events: ReaderEvent[], lang: string, html: string} | undefined}
   */
  get kept() {
    return recall(`${this.keptAs("kept")}:${this.id}`);
  }

  /**
   * Returns the events that bring back what the reader left here, unless the address holds a link to open.
   * @param {boolean} inUse Whether the reader is already typing, so that the controls must stay.
   */
  #resume(inUse) {
    const [key, kept, opening] = [`${this.keptAs("kept")}:${this.id}`, this.kept, this.opening()];
    this.whenLeft(() => {
      const answered = this.memory ? [{ action: "resume", value: JSON.stringify(this.memory) }] : [];
      const events = [...answered, ...[...this.#asked, ...this.#events].filter(repeatable)];
      if (this.#used) keep(key, { events, lang, html: this.querySelector(".rc-body")?.outerHTML ?? "" });
    });
    if (!kept || opening.length > 0) return opening;
    const body = this.querySelector(".rc-body");
    // Parsed in its place, a form within another element's form would be dropped.
    const { content } = Object.assign(document.createElement("template"), { innerHTML: kept.html });
    if (kept.lang === lang && !inUse) body?.replaceWith(content);
    return kept.events;
  }

  /**
   * The events that the page's address asks for.
   * @returns {ReaderEvent[]}
   */
  opening() {
    return [];
  }

  /** What goes between the page's address and the token of a link to this element. */
  linkPrefix() {
    return "#";
  }

  /** The token of such a link, if the address holds one. */
  get token() {
    return location.hash.startsWith(this.linkPrefix()) ? location.hash.slice(this.linkPrefix().length) : "";
  }

  /** Takes that link out of the address, so that a reload does not open it again. */
  forgetLink(hash = "") {
    if (this.token) history.replaceState(history.state, "", location.pathname + location.search + hash);
  }

  /** @param {import("../kit/controls.js").Control} control */
  changed(control) {
    this.send(eventOf(control));
  }

  /** @param {ReaderEvent} event */
  pressed(event) {
    if (event.action === "link") event.argument = location.origin + location.pathname + this.linkPrefix();
    this.#pressed = event;
    this.send(event);
  }

  /**
   * Asks for a fresh answer. Events wait their turn, also while Python is starting.
   * @param {ReaderEvent[]} events
   */
  async send(...events) {
    this.#events.push(...events);
    if (!this.#busy && this.#events.length === 0 && this.isIdle) return this.#settle();
    this.#due = true;
    this.#used ||= events.length > 0;
    if (events.length > 0 && !this.hasAttribute("data-pending")) {
      this.toggleAttribute("data-pending", true);
      this.#slow = setTimeout(() => this.toggleAttribute("data-slow", true), SLOW_MILLISECONDS);
    }
    if (this.#busy) return;
    this.#busy = true;
    while (this.#due) await this.#exchange();
    this.#busy = this.#changing = false;
  }

  /**
   * What Python would make of some events. Nothing is stored or shown.
   * @param {ReaderEvent[]} events
   */
  request(events, op = this.dataset.op ?? this.localName) {
    const current = this.#current && !this.hasAttribute("data-behind");
    return ask({ op, spec: this.spec, memory: this.memory, events, current }).catch(() => undefined);
  }

  async #exchange() {
    this.#due = false;
    const events = this.#events.splice(0);
    this.#asked = events;
    const reply = await this.request(events);
    this.#asked = [];
    if (!reply) {
      // What was typed goes with the next request.
      this.#events.unshift(...events.filter(repeatable));
      return this.failed();
    }
    const isOvertaken = !isCurrent(reply);
    if (isOvertaken || !commit(reply.writes, { spare: reply.spare, source: this })) {
      // Do the same again with what is there now, or if there was no room, show that nothing has changed.
      if (isOvertaken) this.#events.unshift(...events);
      else this.#pressed = undefined;
      this.#due = isOvertaken || events.length > 0;
      this.#current = false;
      return;
    }
    this.memory = reply.memory ?? null;
    this.#reads = among(reply.read);
    if (reply.data.download) download(reply.data.download);
    this.received(reply);
    // Showing a reply to older text would overwrite what has been typed since.
    this.#current = reply.html === undefined ? this.#current : this.#events.length === 0;
    if (this.#events.length > 0) return;
    if (reply.html !== undefined) this.#show(reply.html);
    this.#settle();
    const [pressed, copy] = [this.#pressed, this.querySelector(".rc-shared [data-copy]")];
    this.#pressed = undefined;
    if (copy instanceof HTMLElement && copy.closest(".rc-body") === this.querySelector(".rc-body")) copyFrom(copy);
    this.shown(reply, pressed);
  }

  #settle() {
    clearTimeout(this.#slow);
    this.removeAttribute("data-slow");
    this.removeAttribute("data-pending");
    if (!this.#due && !this.#catchUp) this.removeAttribute("data-behind");
    this.toggleAttribute("data-live", true);
  }

  /** @param {string} html */
  #show(html) {
    const body = /** @type {HTMLElement} */ (this.querySelector(".rc-body"));
    const focused = body.contains(document.activeElement);
    morph(body, html);
    if (focused && !body.contains(document.activeElement)) {
      // The control that had focus has gone, as a removed row's button does. Keep the keyboard's place.
      body.tabIndex = -1;
      body.focus({ preventScroll: true });
    }
  }
}
