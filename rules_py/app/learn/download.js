// The button that downloads a walk-through's notebook.

import { saveNotebook } from "../kit/notebook.js";
import { message, notify } from "../kit/notices.js";
import { say } from "../kit/site.js";

/** @param {HTMLAnchorElement} link */
async function take({ href }) {
  const notebook = await (await fetch(href)).json();
  for (const cell of notebook.cells) {
    if (cell.cell_type !== "markdown") continue;
    // A build that was not told its address has left the links to its pages relative.
    const text = [cell.source].flat().join("");
    cell.source = text.replace(/(?<=\]\()\.\.\/[^)\s]*/g, (/** @type {string} */ it) => new URL(it, href).href);
  }
  saveNotebook(decodeURIComponent(href.slice(href.lastIndexOf("/") + 1)), notebook);
}

document.addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest?.("a[download][href$='.ipynb']");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  take(link).catch(() => {
    const lead = say("The notebook could not be downloaded.", "ノートブックをダウンロードできませんでした。");
    notify("", [message("alert", lead, say("Try again when you are online.", "通信できるときにお試しください。"))]);
  });
});
