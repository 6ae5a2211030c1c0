// <rule-ask>: a question in a walk-through. The rest of the page would give it away, so waits until it is answered.

import { read, tried } from "../storage/storage.js";
import { GuessElement } from "./guesses.js";

/** @type {WeakSet<Element>} Pages that the reader has entered by a link to some part of them, which hold nothing back. */
const whole = new WeakSet();

/** @param {Element} page Holds back whatever follows its first open question, but for a scene that has been begun. */
function holdBack(page) {
  const book = page.querySelector("rule-ask")?.getAttribute("data-store");
  // Read here, so that a reader who comes back need not wait for Python.
  const { given = {} } = tried(() => JSON.parse(read(`${book}:answers`) ?? "")) ?? {};
  const isBegun = read(`${book}:scene`) !== null;
  let held = false;
  for (const part of page.children) {
    const isScene = part.matches("rule-scene, :has(rule-scene)");
    part.toggleAttribute("data-held", held && !part.matches(".rb-take, .rb-runtime-notice") && !(isScene && isBegun));
    if (part.localName !== "rule-ask") continue;
    const holds = !whole.has(page) && !part.hasAttribute("data-told") && !given?.[part.id];
    part.toggleAttribute("data-holds", holds);
    held ||= holds;
  }
}

class Ask extends GuessElement {
  connectedCallback() {
    super.connectedCallback();
    const page = /** @type {Element} */ (this.parentElement);
    const open = () => {
      whole.add(page);
      holdBack(page);
    };
    if (location.hash) whole.add(page);
    holdBack(page);
    this.listen(window, "hashchange", () => {
      const target = page.querySelector(":target");
      const wasHeld = target?.closest("[data-held]");
      if (location.hash) open();
      if (wasHeld) target?.scrollIntoView();
    });
    // Instant navigation changes the address without an event, and needs the target to be there when it scrolls.
    this.listen(document.documentElement, "click", ({ target }) => {
      const link = target.closest("a[href]");
      if (link?.hash && link.pathname === location.pathname) open();
    });
  }

  get resumes() {
    return true;
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    super.pressed(event);
    if (event.action === "again") this.removeAttribute("data-told");
    if (event.action !== "tell") return;
    // The solution is on the page already, so "Show me" goes on while Python is starting, or if it never does.
    this.toggleAttribute("data-told", true);
    this.querySelector("details")?.toggleAttribute("open", true);
    holdBack(/** @type {Element} */ (this.parentElement));
  }

  /** @type {GuessElement["shown"]} */
  shown(reply, pressed) {
    super.shown(reply, pressed);
    if (this.parentElement) holdBack(this.parentElement);
  }
}

customElements.define("rule-ask", Ask);
