// <rule-paste>: the buttons under a box of several lines. It hands the text of a picked file to its calculator.

import { LiveElement } from "../runtime/live.js";

/**
 * @param {File} file
 * @param {number} mostBytes
 */
async function opened(file, mostBytes) {
  if (file.size > mostBytes) return { action: "bad-file", value: "large" };
  try {
    return { action: "file", value: new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()) };
  } catch {
    return { action: "bad-file", value: "unreadable" };
  }
}

class Paste extends HTMLElement {
  connectedCallback() {
    this.onchange = async (/** @type {Event} */ { target: picker }) => {
      const owner = this.closest("[data-spec]");
      if (!(picker instanceof HTMLInputElement && picker.files?.[0] && owner instanceof LiveElement)) return;
      const event = await opened(picker.files[0], Number(picker.dataset.most));
      // Otherwise the same file, once mended, could not be picked again.
      picker.value = "";
      owner.send({ ...event, argument: picker.dataset.into });
    };
  }
}

customElements.define("rule-paste", Paste);
