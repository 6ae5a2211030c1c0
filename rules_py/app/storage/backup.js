// The file of all books. It is stored text as it stands, so it can be written even when Python cannot start.

import { ask } from "../runtime/runtime.js";
import { save } from "./download.js";
import { noteExport } from "./persistence.js";
import { books, snapshot, write } from "./storage.js";

const FORMAT = 2;
const EXPORTED = /^((save|switch):|(chosen|settings|reworded|house:notes|house:tables|progress)$)/;

/** Returns whether there was anything to export: an empty file would pass for a backup, and might replace one. */
export function exportAll() {
  const all = books().map((book) => /** @type {const} */ ([book, snapshot(book, (key) => EXPORTED.test(key))]));
  const held = all.filter(([, items]) => Object.keys(items).length > 0);
  if (held.length === 0) return false;
  // Swedish writes a date as ISO does, and this one is the reader's own.
  const name = `all-books-${new Date().toLocaleDateString("sv")}.json`;
  save({ name, text: JSON.stringify({ format: FORMAT, books: Object.fromEntries(held) }, null, 1) });
  noteExport(...held.map(([book]) => book));
  return true;
}

/**
 * Has Python add a file's items to a book whose sheet is not open. Returns the event that tells the sheet how it went.
 * @param {object} spec The sheet's.
 * @param {string} book
 * @param {string} part What the sheet's reply had for that book.
 */
export async function importInto(spec, book, part) {
  const { writes, memory } = await ask({
    op: "restore",
    spec: { ...spec, book },
    memory: null,
    events: [{ action: "restore", value: part }],
    store: snapshot(book, (key) => EXPORTED.test(key) || key === "house:undo"),
    millis: Date.now(),
  });
  write(book, writes);
  return { action: "report", value: JSON.stringify(memory) };
}
