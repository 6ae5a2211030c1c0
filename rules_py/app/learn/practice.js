// <rule-practice>: a set of questions, which `#set=TOKEN` reproduces. <rule-progress>: how far the reader has come.

import { LiveElement } from "../runtime/live.js";
import { GuessElement } from "./guesses.js";

class Practice extends GuessElement {
  /** The token of the set that a first visit was dealt, until Python has been told of it. */
  #dealt = "";

  connectedCallback() {
    // The wordings that were built are those of the book's own settings.
    const isFirst = ["practice", "settings"].every((key) => this.stored(key) === null) && !this.kept;
    if (isFirst && !this.token) this.#deal();
    const built = this.querySelector(".rc-body");
    super.connectedCallback();
    // Otherwise the questions that were built are not the reader's, and stay out of sight until Python answers.
    this.toggleAttribute("data-known", Boolean(this.#dealt) || !built?.isConnected);
    this.#dealt = "";
    // Even with no link, so that this tab keeps the set's look for Back.
    this.send({ action: "open", argument: this.token });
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

  opening() {
    const token = this.token || this.#dealt;
    return token ? [{ action: "open", argument: token }] : [];
  }

  linkPrefix() {
    return "#set=";
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  pressed(event) {
    if (event.action === "new" || event.action === "own") {
      if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
      // Or a reload would go back to the link's set.
      this.forgetLink();
    }
    super.pressed(event);
  }
}

class Progress extends LiveElement {
  connectedCallback() {
    this.toggleAttribute("data-known", this.stored("progress") === null);
    super.connectedCallback();
  }
}

customElements.define("rule-practice", Practice);
customElements.define("rule-progress", Progress);
