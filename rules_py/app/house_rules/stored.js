// The table's own words as the page reads them: unchecked, for showing and finding at once. Python does all else.

import { declared, read, tried } from "../storage/storage.js";

/** @type {Map<string, {text: string | null, item: any}>} */
const parsed = new Map();

/**
 * A stored item, unless it is missing, newer or unreadable. The table's page says which.
 * @param {string} book
 * @param {string} key
 */
export function itemOf(book, key) {
  const [name, text] = [`${book}:${key}`, read(`${book}:${key}`)];
  if (parsed.get(name)?.text !== text) {
    const item = tried(() => JSON.parse(text ?? "null"));
    parsed.set(name, { text, item: item?.format === declared(name).version ? item : undefined });
  }
  return parsed.get(name)?.item;
}

/**
 * The entries of `reworded`, `house:notes` or `house:tables`. All of `house:calculators` is one entry.
 * @param {string} book
 * @param {string} key
 * @returns {Record<string, unknown>[]}
 */
export function entriesOf(book, key) {
  const item = itemOf(book, key);
  const entries = item?.text ? [item] : item?.entries;
  return Array.isArray(entries) ? entries.filter((it) => it instanceof Object) : [];
}
