// <rule-ask>: a question in a walk-through. The rest of the page would give it away, so waits until it is answered.

import { GuessElement } from "./guesses.js";

/** @type {WeakSet<Element>} Pages that the reader has entered by a link to some part of them, which hold nothing back. */
const whole = new WeakSet();

/** @param {Ask} ask Holds back whatever follows its page's first open question, but for a scene that has been begun. */
function holdBack(ask) {
  const page = ask.parentElement;
  if (!page) return;
  const isBegun = ask.stored("scene") !== null;
  let held = false;
  for (const part of page.children) {
    const isScene = part.matches("rule-scene, :has(rule-scene)");
    part.toggleAttribute("data-held", held && !part.matches(".rb-take, .rb-runtime-notice") && !(isScene && isBegun));
    if (part.localName !== "rule-ask") continue;
    const holds = !whole.has(page) && !part.hasAttribute("data-told") && !part.querySelector("[data-mark]");
    part.toggleAttribute("data-holds", holds);
    held ||= holds;
  }
}

class Ask extends GuessElement {
  connectedCallback() {
    super.connectedCallback();
    // So that this tab keeps an earlier visit's answer too, and Back finds the story as long as it was.
    if (this.stored("answers") !== null) this.send({ action: "open" });
    const page = /** @type {Element} */ (this.parentElement);
    const open = () => {
      whole.add(page);
      holdBack(this);
    };
    if (location.hash) whole.add(page);
    holdBack(this);
    this.listen(window, "hashchange", () => {
      const target = page.querySelector(":target");
      const wasHeld = target?.closest("[data-held]");
      if (location.hash) open();
      if (wasHeld) target?.scrollIntoView();
    });
    // A question that the reader's own cell has drawn afresh is answered out of this page's sight.
    this.listen(this, "cell-replaced", open);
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
    holdBack(this);
  }

  /** @type {GuessElement["shown"]} */
  shown(reply, pressed) {
    super.shown(reply, pressed);
    holdBack(this);
  }
}

customElements.define("rule-ask", Ask);
