// <rule-what-if>: the panel within a calculator. This file is fetched when one is first opened, and so is handed its base class.

import { followPlot } from "./plot.js";

// The calculator's own answer, and the next key, go first.
const CATCH_UP_MILLISECONDS = 60;

/** @param {typeof import("../runtime/live.js").LiveElement} LiveElement */
export function define(LiveElement) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(WHAT_IF_STYLE);
  document.adoptedStyleSheets.push(sheet);

  class WhatIf extends LiveElement {
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #catchUp;

    get calculator() {
      return /** @type {import("../calculator/calculator.js").Calculator} */ (this.parentElement);
    }

    get resumes() {
      return true;
    }

    get spec() {
      const { frame, book, rule, layout } = this.calculator.spec;
      return { frame: frame.with(1, this.id), book, rule, layout, calculator: this.calculator.memory };
    }

    /** @returns {import("../runtime/messages.js").ReaderEvent[]} */
    opening() {
      const { linked } = this.dataset;
      delete this.dataset.linked;
      return linked ? [{ action: "resume", value: linked }] : [];
    }

    connectedCallback() {
      super.connectedCallback();
      followPlot(this, (place) => this.pressed({ action: "load", argument: String(place) }));
      this.listen(this.calculator, "rule-answered", () => {
        this.toggleAttribute("data-behind", true);
        clearTimeout(this.#catchUp);
        this.#catchUp = setTimeout(() => this.send(...this.opening()), CATCH_UP_MILLISECONDS);
      });
    }

    /** @param {import("../runtime/messages.js").ReaderEvent[]} events */
    async send(...events) {
      if (this.isConnected) await super.send(...events);
    }

    /** @type {InstanceType<typeof LiveElement>["request"]} */
    async request(events) {
      const { calculator } = this;
      if (calculator && !calculator.memory)
        await new Promise((then) => calculator.addEventListener("rule-answered", then));
      return this.isConnected ? super.request(events, "what_if") : undefined;
    }

    /** @param {import("../kit/controls.js").Control} control */
    changed(control) {
      this.calculator.leaveLink();
      super.changed(control);
    }

    /** @param {import("../runtime/messages.js").ReaderEvent} event */
    pressed(event) {
      const { calculator } = this;
      if (event.action === "close") {
        calculator.pressed({ action: "vary" });
      } else if (event.action === "share") {
        calculator.pressed({ action: "link" });
        calculator.scrollIntoView();
      } else {
        // Unpin is about to go, and would leave the focus to whatever takes its place.
        if (event.action === "unpin") this.querySelector("button")?.focus();
        calculator.leaveLink();
        super.pressed(event);
      }
    }

    /** @param {import("../runtime/runtime.js").Reply} reply */
    received({ data }) {
      if (data.load.length > 0) this.calculator?.send(...data.load);
    }

    /** @param {import("../runtime/runtime.js").Reply} reply */
    shown({ data }) {
      this.ariaBusy = data.done ? null : "true";
      if (data.done) {
        // Where the panel is taller than the screen, its chart matters most.
        const wanted = "wanted" in this.dataset ? [this, this.querySelector(".rw-reading")] : [];
        for (const it of wanted) it?.scrollIntoView({ block: "nearest" });
        delete this.dataset.wanted;
        return;
      }
      if ("progress" in data) this.querySelector("progress")?.setAttribute("value", data.progress);
      this.send();
    }
  }

  customElements.define("rule-what-if", WhatIf);
}
