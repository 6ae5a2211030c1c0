// What a reader has typed in cells, in the browser's storage. Unlike a note, it must not fail to be kept unnoticed.

import { root, say } from "../kit/site.js";

export const FORMAT = 1;

/** @typedef {{name: string, cells: [kind: string, text: string][]}} Notebook */

export const NOT_KEPT = say(
  "The browser’s storage is full or blocked, so this edit will be lost when you leave. Copy it or save it as a file.",
  "ブラウザーの保存領域が使えないため、この編集はページを離れると失われます。コピーするか、ファイルに保存してください。",
);

/**
 * @param {"cells" | "lab"} kind
 * @param {string} name
 */
export const keyOf = (kind, name) => `rulebook-${kind}:${root.pathname}:${name}`;

/** The start of the keys of this page's edited cells. */
export const editsKey = () =>
  keyOf("cells", `${location.pathname.slice(root.pathname.length).replace(/index\.html$/, "")}:`);

export const newNotebookKey = () => keyOf("lab", crypto.getRandomValues(new Uint32Array(2)).join("-"));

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

/** @param {any} it */
export const isNotebook = (it) =>
  typeof it?.name === "string" &&
  Number.isFinite(new Date(it.time).getTime()) &&
  Array.isArray(it.cells) &&
  it.cells.every((/** @type {any} */ cell) => typeof cell?.[0] === "string" && typeof cell[1] === "string");

/** @returns {(Notebook & {key: string, time: number})[]} The reader's own, the last to be changed first. */
export const notebooks = () =>
  keysFrom(keyOf("lab", ""))
    .map((key) => ({ ...kept(key), key }))
    .filter(isNotebook)
    .sort((one, other) => other.time - one.time);

/** @param {Notebook} notebook What is the same in two copies of one. */
export const contentOf = ({ name, cells }) => JSON.stringify([name, cells]);
