// The button that downloads a walk-through's notebook.

import { saveNotebook } from "../kit/notebook.js";
import { message, notify } from "../kit/notices.js";
import { say } from "../kit/site.js";
import { editsKey, kept } from "../storage/cells.js";

/**
 * Puts the reader's edits in place of the page's own code. The results from the first on are no longer theirs.
 * @param {{cell_type: string, source: string | string[]}[]} cells
 * @param {string} key
 */
function addEdits(cells, key) {
  const onPage = cells.filter((it) => it.cell_type === "code" && [it.source].flat().join("").trim());
  let isStale = false;
  for (const [at, cell] of onPage.entries()) {
    const source = kept(`${key}${at + 1}`)?.source;
    if (typeof source === "string") [cell.source, isStale] = [source, true];
    if (isStale) Object.assign(cell, { outputs: [], execution_count: null });
  }
}

/** @param {HTMLAnchorElement} link */
async function take({ href }) {
  const key = editsKey();
  const notebook = await (await fetch(href)).json();
  addEdits(notebook.cells, key);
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
