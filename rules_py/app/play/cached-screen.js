// A play screen as the reader left it, to show until Python has started. It is kept beside a stamp of all that it was
// drawn from, and is shown only while that is what is stored.

import { showTimeLeft } from "../kit/clock.js";
import { note, noted } from "../storage/notes.js";
import { among, CACHED, read, readAll } from "../storage/storage.js";

/** @param {HTMLElement} screen */
const keyOf = (screen) => `${CACHED}${screen.dataset.store}:${document.documentElement.lang}:${screen.id}`;

/**
 * Two 32-bit hashes of the build, the screen and the items. The browser's own digests cannot be awaited before a paint.
 * @param {HTMLElement} screen
 * @param {string[]} names What Python read.
 * @param {Map<string, string>} items
 */
function stampOf(screen, names, items) {
  const build = document.querySelector("[data-script]")?.getAttribute("data-script");
  const used = [...items.keys()].filter(among(names)).sort();
  const text = JSON.stringify([build, screen.dataset.spec, used.map((name) => [name, items.get(name)])]);
  let [one, two] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    two = Math.imul(((two << 13) | (two >>> 19)) ^ text.charCodeAt(at), 0x9e3779b1);
  }
  return `${one}:${two}`;
}

/**
 * @param {HTMLElement} screen
 * @param {import("../runtime/runtime.js").Reply} reply
 */
export function cacheScreen(screen, { html, memory, read: names, items, writes }) {
  const after = new Map(items);
  for (const [name, text] of Object.entries(writes)) text === null ? after.delete(name) : after.set(name, text);
  note(keyOf(screen), { read: names, stamp: stampOf(screen, names, after), html, memory });
}

/**
 * Puts the cached screen on the page if it still holds, and says so with `data-cached`.
 * @param {HTMLElement} screen
 * @returns {unknown} The memory that Python drew it with.
 */
export function showCached(screen) {
  const kept = noted(keyOf(screen));
  const isShown = screen.hasAttribute("data-cached");
  screen.removeAttribute("data-cached");
  if (!kept.read || kept.stamp !== stampOf(screen, kept.read, readAll())) return null;
  const body = /** @type {Element} */ (screen.querySelector(".rc-body"));
  // A second showing would wipe out what has been typed into the first.
  const drawn = isShown ? body : Object.assign(document.createElement("template"), { innerHTML: kept.html }).content;
  // An effect that has run out since may have changed any of the numbers.
  if (![...drawn.querySelectorAll("rule-countdown[data-until]")].every(showTimeLeft)) return null;
  if (!isShown) body.replaceWith(drawn);
  screen.toggleAttribute("data-cached", true);
  return kept.memory;
}

/**
 * The built page shows the example, which must not be taken for the reader's own numbers. If they have any, this says
 * so with `data-saved`, and shows their cached screen.
 * @param {HTMLElement} screen
 * @returns {unknown} The memory that Python drew it with.
 */
export function showOwn(screen) {
  const { store, group, scene } = screen.dataset;
  const own = `${store}:${scene === undefined ? "chosen" : "scene"}`;
  const isSaved = group === undefined ? read(own) !== null : [...readAll().keys()].some(among([`${store}:save:`]));
  screen.toggleAttribute("data-saved", isSaved);
  return showCached(screen);
}
