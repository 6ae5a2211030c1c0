// <rule-practice>: a set of questions, which `#set=TOKEN` reproduces. <rule-progress>: how far the reader has come.

import { LiveElement } from "../runtime/live.js";
import { read } from "../storage/storage.js";
import { keptAs, recall } from "../storage/tab.js";
import { GuessElement } from "./guesses.js";

const SET = "#set=";

const linked = () => (location.hash.startsWith(SET) ? location.hash.slice(SET.length) : "");

class Practice extends GuessElement {
  /** The token of the set that a first visit was dealt, until Python has been told of it. */
  #dealt = "";

  connectedCallback() {
    // The wordings that were built are those of the book's own settings.
    const isFirst = ["practice", "settings"].every((key) => read(this.book, key) === null) && !recall(keptAs(this));
    if (isFirst && !linked()) this.#deal();
    const built = this.querySelector(".rc-body");
    super.connectedCallback();
    // Otherwise the questions that were built are not the reader's, and stay out of sight until Python answers.
    this.toggleAttribute("data-known", Boolean(this.#dealt) || !built?.isConnected);
    this.#dealt = "";
    // Even with no link, so that this tab keeps the set's look for Back.
    this.send({ action: "open", argument: linked() });
  }

  #deal() {
    const sets = Object.entries(JSON.parse(this.dataset.firstSets ?? "{}"));
    const [token, wordings] = sets[Math.floor(Math.random() * sets.length)];
    for (const [place, it] of this.querySelectorAll(".rc-wording").entries()) it.textContent = wordings[place];
    for (const solution of this.querySelectorAll(".rc-unscripted")) solution.remove();
    this.#dealt = token;
  }

  get resumes() {
    return true;
  }

  /** @param {string} key */
  needs(key) {
    return key === "practice" || key === "progress";
  }

  opening() {
    const token = linked() || this.#dealt;
    return token ? [{ action: "open", argument: token }] : [];
  }

  linkPrefix() {
    return SET;
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    if (event.action === "new" || event.action === "own") {
      if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
      // Or a reload would go back to the link's set.
      if (linked()) history.replaceState(history.state, "", location.pathname + location.search);
    }
    super.pressed(event);
  }
}

class Progress extends LiveElement {
  connectedCallback() {
    this.toggleAttribute("data-known", read(this.book, "progress") === null);
    super.connectedCallback();
  }

  /** @param {string} key */
  needs(key) {
    return key === "progress";
  }
}

customElements.define("rule-practice", Practice);
customElements.define("rule-progress", Progress);
