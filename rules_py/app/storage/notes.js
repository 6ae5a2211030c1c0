// What the page notes for itself, apart from any book's items. With storage blocked or full, it is simply not kept.

import { tried } from "./storage.js";

const FORMAT = 1;

/**
 * A note, or an empty one if it is missing, newer or unreadable.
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
export const note = (key, fields) => prefer(key, JSON.stringify({ ...fields, format: FORMAT }));

/**
 * Keeps a choice of the reader's, which main.html reads before the first paint.
 * @param {string} key
 * @param {string} text
 */
export const prefer = (key, text) => void tried(() => localStorage.setItem(key, text));

/**
 * What this tab keeps for Back, Forward, a reload and the other language.
 * @param {string} key
 */
export const recall = (key) => tried(() => JSON.parse(sessionStorage.getItem(key) ?? "null")) ?? undefined;

/**
 * @param {string} key
 * @param {object} kept
 */
export const keep = (key, kept) => void tried(() => sessionStorage.setItem(key, JSON.stringify(kept)));
