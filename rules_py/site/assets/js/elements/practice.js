// <rule-practice>: a set of questions. `#set=TOKEN` reproduces one.

import { GuessElement } from "../lib/guesses.js";

const SET = "#set=";

class Practice extends GuessElement {
  get resumes() {
    return true;
  }

  opening() {
    return location.hash.startsWith(SET) ? [{ action: "open", argument: location.hash.slice(SET.length) }] : [];
  }

  linkPrefix() {
    return SET;
  }

  /** @param {import("../lib/messages.js").ReaderEvent} event */
  pressed(event) {
    if (event.action === "new" && this.getBoundingClientRect().top < 0) this.scrollIntoView();
    super.pressed(event);
  }
}

customElements.define("rule-practice", Practice);
