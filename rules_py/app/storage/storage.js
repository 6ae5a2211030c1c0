// Each book's items in localStorage. Python reads and writes them; here they are only text.

const LOG = "log:";
const LOG_LENGTH = 500;
// Losing these is not worth a warning over the page.
const SLIGHT = ["practice", "progress"];

/** The start of the key of a play screen's likeness, which gives way to anything that the reader would miss. */
export const LIKENESS = "rulebook-likeness:";

/** Fires "change", with `{book, keys, source}`, when a book's items change, and `elsewhere` if in another tab. */
export const storage = new EventTarget();

/** @type {Map<string, string | null>} Changes that the browser refused. They last as long as the page does. */
const unsaved = new Map();

/** @param {string} book */
const prefix = (book) => `rulebook:${book}:`;

/**
 * Runs something that touches the browser's storage, which throws when it is blocked or full.
 * @template T
 * @param {() => T} attempt
 * @returns {T | undefined}
 */
export function tried(attempt) {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

/**
 * @param {string} book
 * @param {string} key
 * @returns {string | null}
 */
export function read(book, key) {
  const name = prefix(book) + key;
  return (unsaved.has(name) ? unsaved.get(name) : tried(() => localStorage.getItem(name))) ?? null;
}

const names = () => [...new Set([...(tried(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()])];

/** The books that have stored anything. */
export const books = () => [...new Set(names().flatMap((name) => name.match(/^rulebook:([^:]+):/)?.[1] ?? []))].sort();

/**
 * The book's keys that begin with `start`. One may be of an item that has been removed.
 * @param {string} book
 * @param {string} start
 */
export function keysOf(book, start = "") {
  const begins = prefix(book);
  return names()
    .filter((name) => name.startsWith(begins + start))
    .map((name) => name.slice(begins.length));
}

/**
 * The book's items whose keys are wanted.
 * @param {string} book
 * @param {(key: string) => boolean} wanted
 * @returns {Record<string, string>}
 */
export function snapshot(book, wanted) {
  const items = keysOf(book)
    .filter(wanted)
    .map((key) => [key, read(book, key)]);
  return Object.fromEntries(items.filter(([, text]) => text !== null));
}

/**
 * Stores changes in order; null removes an item. Once one is refused the rest are held back too, so that a save being
 * moved is never removed from one place without having reached the other.
 * @param {string} book
 * @param {Record<string, string | null>} writes
 * @param {unknown} [source] Who made the change, and so need not hear of it.
 */
export function write(book, writes, source) {
  const keys = Object.keys(writes);
  if (keys.length === 0) return;
  let refused = false;
  for (const [key, text] of Object.entries(writes)) {
    refused ||= !put(prefix(book) + key, text);
    if (refused) unsaved.set(prefix(book) + key, text);
    else unsaved.delete(prefix(book) + key);
  }
  if (keys.some((key) => key.startsWith(LOG))) trimLog(book);
  if (refused && keys.some((key) => !SLIGHT.includes(key))) storage.dispatchEvent(new Event("refused"));
  storage.dispatchEvent(new CustomEvent("change", { detail: { book, keys, source } }));
}

/**
 * @param {string} name
 * @param {string | null} text
 */
function put(name, text) {
  const attempt = () => (text === null ? localStorage.removeItem(name) : localStorage.setItem(name, text)) ?? true;
  const makeRoom = () => {
    for (const key of Object.keys(localStorage)) if (key.startsWith(LIKENESS)) localStorage.removeItem(key);
    return attempt();
  };
  return tried(attempt) ?? tried(makeRoom);
}

/** @param {string} book */
function trimLog(book) {
  const oldestFirst = keysOf(book, LOG).sort();
  for (const key of oldestFirst.slice(0, -LOG_LENGTH)) {
    unsaved.delete(prefix(book) + key);
    put(prefix(book) + key, null);
  }
}

window.addEventListener("storage", ({ key: name }) => {
  const [, book, key] = name?.match(/^rulebook:([^:]+):(.*)$/s) ?? [];
  if (book) storage.dispatchEvent(new CustomEvent("change", { detail: { book, keys: [key], elsewhere: true } }));
});
