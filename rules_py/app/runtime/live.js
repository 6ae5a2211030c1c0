// An element that Python keeps up to date: it sends the reader's events, and shows the HTML that comes back.

import morphdom from "morphdom";
import { copyFrom } from "../kit/clipboard.js";
import { alreadyChanged, eventOf, touchedIn } from "../kit/controls.js";
import { read, snapshot, storage, write } from "../storage/storage.js";
import { keep, keptAs, recall } from "../storage/tab.js";
import { ask, runtime } from "./runtime.js";
import { shelve } from "./shelf.js";

/**
 * @typedef {import("./messages.js").ReaderEvent} ReaderEvent
 * @typedef {import("./messages.js").Reply} Reply
 */

// Others catch up with a change once typing pauses, so that they never stand in the way of the next key.
const CATCH_UP_MILLISECONDS = 60;
// An answer to older input fades after this long. Styling `data-pending` itself would restyle it twice at every key.
const SLOW_MILLISECONDS = 200;

/** @param {ReaderEvent} event Whether it may be sent a second time. No press that changes anything is repeated. */
const repeatable = ({ action }) => ["type", "edit", "enter", "open", "try", "resume", "tell"].includes(action);

export class LiveElement extends HTMLElement {
  /** @type {unknown} Python's own notes, handed back with the next request. */
  memory = null;
  /** @type {ReaderEvent[]} */
  #events = [];
  /** @type {ReaderEvent[]} Those that Python has been sent and has yet to answer. */
  #asked = [];
  /** Whether the reader has done anything here, now or on an earlier visit in this tab. */
  #used = false;
  #opened = "[]";
  #due = false;
  #busy = false;
  /** Whether a press that changes a save has yet to be answered, as while Python is starting. */
  #changing = false;
  /** @type {AbortController | undefined} */
  #connection;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #catchUp;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #slow;
  /** @type {string[] | undefined} The saves to send besides the chosen one, or undefined for all. */
  #inUse = [];
  /** Whether the page shows the last reply, which a later event may have overtaken. */
  #current = false;

  get book() {
    return this.dataset.store ?? "";
  }

  /** Whether this tab brings the element back as the reader left it. Python must then know the event `resume`. */
  get resumes() {
    return false;
  }

  get spec() {
    return JSON.parse(this.dataset.spec ?? "{}");
  }

  /**
   * Whether Python needs a stored item to answer this element.
   * @param {string} _key
   */
  needs(_key) {
    return false;
  }

  /** The table's settings and reworded rows go with every request. */
  #sent = (/** @type {string} */ key) => key === "settings" || key === "reworded" || this.needs(key);

  /**
   * Called for every reply, even one that a later event has overtaken.
   * @param {Reply} _reply
   */
  received(_reply) {}

  /**
   * Called when a reply is on the page.
   * @param {Reply} _reply
   * @param {Record<string, string>} _items The stored items that it was drawn from, with its own writes made.
   */
  shown(_reply, _items) {}

  /**
   * Listens for as long as the element is on the page.
   * @param {EventTarget} target
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#connection?.signal });
  }

  connectedCallback() {
    this.#connection = new AbortController();
    this.listen(this, "submit", (event) => event.preventDefault());
    this.listen(this, "input", ({ target }) => target.type !== "file" && this.changed(target));
    this.listen(this, "click", ({ target }) => {
      const button = target.closest("button[data-action], button[data-enter]");
      if (!button || (this.#changing && "changes" in button.dataset)) return;
      this.#changing ||= "changes" in button.dataset;
      this.pressed(eventOf(button));
    });
    this.listen(this, "keydown", (event) => this.#step(event));
    this.listen(window, "hashchange", () => {
      const events = this.opening();
      if (events.length > 0) this.#opened = JSON.stringify(events);
      this.send(...events);
    });
    // A page that Back brings out of the browser's cache has heard nothing of what was stored meanwhile.
    this.listen(window, "pageshow", ({ persisted }) => persisted && this.send());
    this.listen(runtime, "ready", () => this.#busy || this.send());
    this.listen(storage, "change", ({ detail: { book, keys, source } }) => {
      if (book !== this.book || source === this || !keys.some(this.#sent)) return;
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
   * Returns the events that bring back what the reader left here, unless the address holds a link not yet opened.
   * @param {boolean} inUse Whether the reader is already typing, so that the controls must stay.
   */
  #resume(inUse) {
    const [key, { lang }] = [keptAs(this), document.documentElement];
    const leave = () => this.#keep(key, lang);
    this.listen(window, "pagehide", leave);
    // A phone may discard a hidden tab without another word.
    this.listen(document, "visibilitychange", () => document.hidden && leave());
    this.#connection?.signal.addEventListener("abort", leave);

    const [kept, opening] = [recall(key), this.opening()];
    this.#opened = JSON.stringify(opening);
    if (!kept || (opening.length > 0 && kept.opened !== this.#opened)) return opening;
    this.#opened = kept.opened;
    const body = this.querySelector(".rc-body");
    if (body && kept.lang === lang && !inUse) body.outerHTML = kept.html;
    return kept.events;
  }

  /**
   * @param {string} key
   * @param {string} lang
   */
  #keep(key, lang) {
    if (!this.#used) return;
    const answered = this.memory ? [{ action: "resume", value: JSON.stringify(this.memory) }] : [];
    const events = [...answered, ...[...this.#asked, ...this.#events].filter(repeatable)];
    keep(key, { events, opened: this.#opened, lang, html: this.querySelector(".rc-body")?.outerHTML ?? "" });
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  /**
   * The events that the page's address asks for.
   * @returns {ReaderEvent[]}
   */
  opening() {
    return [];
  }

  /** @param {import("../kit/controls.js").Control} control */
  changed(control) {
    this.send(eventOf(control));
  }

  /** @param {ReaderEvent} event */
  pressed(event) {
    if (event.action === "link") event.argument = location.origin + location.pathname + this.linkPrefix();
    this.send(event);
  }

  /** What goes between the page's address and the token of a link to this element. */
  linkPrefix() {
    return "#";
  }

  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  #step(event) {
    const action = { ArrowUp: "up", ArrowDown: "down" }[event.key];
    if (!action || event.isComposing || !event.target.matches(".rc-number input")) return;
    event.preventDefault();
    this.send({ action, argument: event.target.name, move: eventOf(event.target).move });
  }

  /**
   * Asks for a fresh answer. Events wait their turn, also while Python is starting.
   * @param {ReaderEvent[]} events
   */
  async send(...events) {
    this.#events.push(...events);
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

  async #exchange() {
    this.#due = false;
    const events = this.#events.splice(0);
    this.#asked = events;
    const { book, spec, memory } = this;
    const items = snapshot(book, this.#sent);
    const clock = { millis: Date.now(), zone: -new Date().getTimezoneOffset() };
    const drawn = [...this.querySelectorAll("[data-stamp]")].map((row) => row.getAttribute("data-stamp") ?? "");
    const current = this.#current && !this.hasAttribute("data-behind");
    const request = {
      op: this.localName,
      spec,
      memory,
      events,
      drawn,
      current,
      ...shelve(book, items, this.#inUse),
      ...clock,
    };
    const reply = await ask(request).catch(() => undefined);
    this.#asked = [];
    if (!reply) {
      // The runtime has told the reader. What was typed goes with the next request.
      this.#events.unshift(...events.filter(repeatable));
      return;
    }
    if (reply.book) this.dataset.store = reply.book;
    this.#inUse = reply.again ? undefined : (reply.in_use ?? []);
    if (
      reply.again ||
      Object.keys(reply.writes).some((key) => this.#sent(key) && read(book, key) !== (items[key] ?? null))
    ) {
      // Python needs a save that was not sent, or another tab wrote first: do the same again with what is there now.
      this.#events.unshift(...events);
      this.#due = true;
      return;
    }
    this.memory = reply.memory ?? null;
    write(book, reply.writes, this);
    this.received(reply);
    // Showing a reply to older text would overwrite what has been typed since.
    this.#current = !reply.first && (this.#events.length === 0 || reply.html === undefined);
    if (this.#events.length > 0) return;
    if (reply.html !== undefined) this.#show(reply.html);
    if (reply.first) {
      this.#show(reply.first, "[data-first]");
      this.toggleAttribute("data-behind", true);
      this.#due = true;
    }
    clearTimeout(this.#slow);
    this.removeAttribute("data-slow");
    this.removeAttribute("data-pending");
    if (!this.#due && !this.#catchUp) this.removeAttribute("data-behind");
    this.toggleAttribute("data-live", true);
    const copy = this.querySelector(".rc-shared [data-copy]");
    if (copy instanceof HTMLElement) copyFrom(copy);
    for (const [key, text] of Object.entries(reply.writes)) {
      if (text === null) delete items[key];
      else items[key] = text;
    }
    this.shown(reply, items);
  }

  /**
   * @param {string} html
   * @param {string} part A selector for what it replaces.
   */
  #show(html, part = ".rc-body") {
    const body = /** @type {HTMLElement} */ (this.querySelector(".rc-body"));
    const focused = body.contains(document.activeElement);
    morph(/** @type {Element} */ (this.querySelector(part)), html);
    if (focused && !body.contains(document.activeElement)) {
      // The control that had focus has gone, as a removed row's button does. Keep the keyboard's place.
      body.tabIndex = -1;
      body.focus({ preventScroll: true });
    }
  }
}

/**
 * Changes only what differs, so that focus, the caret, a half-composed word and open folds all stay.
 * @param {Element} element
 * @param {string | Element} html
 */
export function morph(element, html) {
  const touched = touchedIn(element);
  morphdom(element, html, {
    onBeforeElUpdated(from, to) {
      // Odds arrive in replies of their own.
      if (from !== element && from.matches("[data-odds]")) return false;
      if (to.hasAttribute("data-same")) return false;
      if (from.isEqualNode(to) && !touched.some((control) => from.contains(control))) return false;
      if (from instanceof HTMLDetailsElement && from.open) to.toggleAttribute("open", true);
      if (from.matches(".rc-body[tabindex]")) to.tabIndex = -1;
      return true;
    },
  });
}
