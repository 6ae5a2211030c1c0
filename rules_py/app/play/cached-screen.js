// A play screen as it was last drawn, to show until Python has started. It is kept beside a stamp of all that it was
// drawn from, and is shown only while that is what is stored.

import { showTimeLeft } from "../kit/clock.js";
import { keysOf, LIKENESS, read, snapshot, tried } from "../storage/storage.js";

const FORMAT = 1;

/** @param {string} key Whether a play screen is drawn from this item. */
export const isPlayedFrom = (key) =>
  !/^((scene|practice|progress|house:undo|house-draft)$|(log|deleted|draft):)/.test(key);

/** @param {Record<string, string>} items */
export const hasSave = (items) => Object.keys(items).some((key) => key.startsWith("save:"));

/** @typedef {{frame: [lang: string, id: string, base: string], book: string, screen: string}} Screen */

/** @param {Screen} screen */
const keyOf = ({ book, frame: [lang, id] }) => `${LIKENESS}${book}:${lang}:${id}`;

/**
 * Two 32-bit hashes of the build, the screen and the items. The browser's own digests cannot be awaited before a paint.
 * @param {Screen} screen
 * @param {Record<string, string>} items
 */
function stampOf({ frame, screen }, items) {
  const build = document.querySelector("[data-script]")?.getAttribute("data-script");
  const keys = Object.keys(items).filter(isPlayedFrom);
  const text = JSON.stringify([build, frame, screen, keys.sort().map((key) => [key, items[key]])]);
  let [one, two] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    two = Math.imul(((two << 13) | (two >>> 19)) ^ text.charCodeAt(at), 0x9e3779b1);
  }
  return `${one}:${two}`;
}

/**
 * @param {Screen} screen
 * @param {Record<string, string>} items What `reply` was drawn from.
 * @param {import("../runtime/messages.js").Reply} reply
 */
export function keepLikeness(screen, items, { html, memory }) {
  const text = JSON.stringify({ format: FORMAT, stamp: stampOf(screen, items), html, memory });
  // With storage blocked or full, the screen waits for Python.
  tried(() => localStorage.setItem(keyOf(screen), text));
}

/**
 * The likeness that was drawn from these items, if there is one.
 * @param {Screen} screen
 * @param {Record<string, string>} items
 * @returns {{html: string, memory: unknown} | undefined}
 */
export function likenessOf(screen, items) {
  const kept = tried(() => JSON.parse(localStorage.getItem(keyOf(screen)) ?? "null"));
  return kept?.format === FORMAT && kept.stamp === stampOf(screen, items) ? kept : undefined;
}

/**
 * Puts the likeness on the page if it still holds, and says so with `data-likeness`.
 * @param {HTMLElement} screen
 * @returns {unknown} The memory that Python drew it with.
 */
export function showLikeness(screen) {
  const spec = JSON.parse(screen.dataset.spec ?? "");
  const kept = likenessOf(spec, snapshot(spec.book, isPlayedFrom));
  const isShown = screen.hasAttribute("data-likeness");
  screen.removeAttribute("data-likeness");
  if (!kept) return null;
  const body = /** @type {Element} */ (screen.querySelector(".rc-body"));
  // A second showing would wipe out what has been typed into the first.
  const drawn = isShown ? body : Object.assign(document.createElement("template"), { innerHTML: kept.html }).content;
  // An effect that has run out since may have changed any of the numbers.
  if (![...drawn.querySelectorAll("rule-countdown[data-until]")].every(showTimeLeft)) return null;
  if (!isShown) body.replaceWith(drawn);
  screen.toggleAttribute("data-likeness", true);
  return kept.memory;
}

/**
 * The built page shows the example, which must not be taken for the reader's own numbers. If they have any, this says
 * so with `data-saved`, and shows their likeness.
 * @param {HTMLElement} screen
 * @returns {unknown} The memory that Python drew it with.
 */
export function showOwn(screen) {
  const { store = "", group, scene } = screen.dataset;
  const own = scene === undefined ? "chosen" : "scene";
  const isSaved = group === undefined ? read(store, own) !== null : keysOf(store, "save:").length > 0;
  screen.toggleAttribute("data-saved", isSaved);
  return scene === undefined ? showLikeness(screen) : null;
}
