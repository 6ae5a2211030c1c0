// <rule-create>: guided creation. It ends by going on to the play screen.

import { focusAwaited, tumble } from "../kit/dice.js";
import { LiveElement } from "../runtime/live.js";

class Create extends LiveElement {
  connectedCallback() {
    // The built page shows an empty first step, in which a reader with a draft must not begin again.
    this.toggleAttribute("data-saved", this.stored("draft") !== null);
    super.connectedCallback();
    this.listen(this, "focusin", ({ target }) => target.matches("input[inputmode]") && target.select());
    this.onKey("Enter", 'input[type="text"]', ({ target }) => {
      if (target.name === "name") this.querySelector("[data-go]")?.dispatchEvent(new Event("click", { bubbles: true }));
      else if (!focusAwaited(this)) target.blur();
    });
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  received({ data: { go } }) {
    // A link, so that instant navigation follows it and Python need not start again.
    if (go) this.appendChild(Object.assign(document.createElement("a"), { href: go })).click();
  }

  /** @type {LiveElement["shown"]} */
  shown(_reply, { action: pressed } = { action: "" }) {
    if (pressed === "clear") focusAwaited(this);
    if (pressed === "roll") tumble(this.querySelectorAll(".rc-roll :is(.rc-die, .rc-card)"));
    if (pressed === "roll" || pressed === "enter") {
      this.querySelector("[data-awaited]")?.scrollIntoView({ block: "center" });
    }
    if (pressed !== "step" && pressed !== "finish") return;
    const fault = this.querySelector("[aria-invalid]") ?? this.querySelector(":has([role=alert]) [data-awaited]");
    if (fault) fault.scrollIntoView({ block: "center" });
    else if (!this.querySelector("[role=alert]")) scrollTo(0, 0);
  }
}

customElements.define("rule-create", Create);
