// All of the lab that every page has: what fetches the rest once it is wanted, and <rule-lab>, for links and files.

import { button, message, notify } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { root, say } from "../kit/site.js";
import { LiveElement } from "../runtime/live.js";
import { editsKey, keysFrom } from "../storage/cells.js";

/** @type {HTMLScriptElement | undefined} */
let script;

function load() {
  if (script) return;
  script = Object.assign(document.createElement("script"), { src: `${root}assets/rulebook/${LAB_SCRIPT}` });
  script.onerror = () => {
    script = undefined;
    const words = say("The Python could not be downloaded.", "Pythonのコードをダウンロードできませんでした。");
    const again = button(say("Try again", "再試行"), () => [close(), load()], "retry");
    const close = notify("", [message("alert", words), again]);
  };
  // Not in the head, from which instant navigation removes what the next page lacks.
  document.body.append(script);
}

const loadIfShown = () => document.querySelector("#show-python:checked, rule-notebook") && load();
document.addEventListener("change", loadIfShown);

/** A cell that the reader has edited must not look lost. */
function arrive() {
  const toggle = document.querySelector("#show-python");
  if (toggle instanceof HTMLInputElement) toggle.checked ||= keysFrom(editsKey()).length > 0;
  loadIfShown();
}

whenShown(arrive);
arrive();

document.addEventListener("click", ({ target }) => {
  const calculator = target instanceof Element && target.closest("[data-source]")?.closest("rule-calculator");
  if (!calculator) return;
  const shown = calculator.querySelector("rule-source");
  shown ? shown.remove() : calculator.append(document.createElement("rule-source"));
  load();
});

class Lab extends LiveElement {
  /** Its script has defined it by the time that it is needed. */
  async #notebook() {
    await customElements.whenDefined("rule-notebook");
    // One that left the page before then was never upgraded.
    if (!this.isConnected) return null;
    return /** @type {import("./page/lab.js").LabNotebook | null} */ (this.closest("rule-notebook"));
  }

  linkPrefix() {
    return "#code=";
  }

  opening() {
    return this.token ? [{ action: "open", argument: this.token }] : [];
  }

  /** @param {import("../runtime/messages.js").ReaderEvent} event */
  async pressed(event) {
    super.pressed({ ...event, value: JSON.stringify((await this.#notebook())?.contents) });
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  async received({ data }) {
    (await this.#notebook())?.take(data);
  }
}

customElements.define("rule-lab", Lab);
