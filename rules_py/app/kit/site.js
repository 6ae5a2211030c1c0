// Facts about the site, and notes that belong to all of it rather than to a book.

import { tried } from "../storage/storage.js";

export const root = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
export const lang = document.documentElement.lang === "ja" ? "ja" : "en";

const FORMAT = 1;

/**
 * A stored note, or an empty one if it is missing, newer or unreadable.
 * @param {string} key
 * @returns {Record<string, any>}
 */
export function noted(key) {
  const item = tried(() => JSON.parse(localStorage.getItem(key) ?? "{}"));
  return item?.format === FORMAT ? item : {};
}

/**
 * @param {string} key
 * @param {object} fields
 */
export function note(key, fields) {
  // With storage blocked or full, a note is the least of what is lost.
  tried(() => localStorage.setItem(key, JSON.stringify({ ...fields, format: FORMAT })));
}
