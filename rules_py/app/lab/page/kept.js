// What a reader has typed in cells, in the browser's storage. Unlike a note, it must not fail to be kept unnoticed.

import { root, say } from "../../kit/site.js";

const FORMAT = 1;

export const NOT_KEPT = say(
  "The browser’s storage is full or blocked, so this edit will be lost when you leave. Copy it or save it as a file.",
  "ブラウザーの保存領域が使えないため、この編集はページを離れると失われます。コピーするか、ファイルに保存してください。",
);

/**
 * @param {"cells" | "lab"} kind
 * @param {string} name
 */
export const keyOf = (kind, name) => `rulebook-${kind}:${root.pathname}:${name}`;

/**
 * An item, unless it is missing, newer or unreadable.
 * @param {string} key
 * @returns {any}
 */
export function kept(key) {
  try {
    const item = JSON.parse(localStorage.getItem(key) ?? "null");
    return item?.format === FORMAT ? item : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} start */
export function keysFrom(start) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(start));
  } catch {
    return [];
  }
}

/**
 * Stores an item, or without `fields` removes it, and tells whether it could.
 * @param {string} key
 * @param {object} [fields]
 */
export function keep(key, fields) {
  try {
    fields ? localStorage.setItem(key, JSON.stringify({ format: FORMAT, ...fields })) : localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}
