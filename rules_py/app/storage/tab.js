// What a reader has typed or rolled, kept by this tab for Back, Forward, a reload and the other language.

import { tried } from "./storage.js";

/**
 * @typedef {object} Kept
 * @property {import("../runtime/messages.js").ReaderEvent[]} events Sent again, they bring the element back to where it was.
 * @property {string} opened What the page's address last asked of the element.
 * @property {string} lang
 * @property {string} html How it looked in that language, to show until Python answers.
 */

/**
 * Names an element alike in every language.
 * @param {HTMLElement} element
 */
export function keptAs(element) {
  return `rulebook-kept:${element.dataset.store}:${element.closest("article")?.dataset.page}:${element.id}`;
}

/**
 * @param {string} key
 * @returns {Kept | undefined}
 */
export function recall(key) {
  return tried(() => JSON.parse(sessionStorage.getItem(key) ?? "null")) ?? undefined;
}

/**
 * @param {string} key
 * @param {Kept} kept
 */
export function keep(key, kept) {
  // With storage blocked or full, what was typed lasts as long as its page.
  tried(() => sessionStorage.setItem(key, JSON.stringify(kept)));
}
