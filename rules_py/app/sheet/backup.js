// The file of all books. It is stored text as it stands, so it can be written even when Python cannot start.

import { say } from "../kit/site.js";
import { status } from "../runtime/runtime.js";
import {
  contentOf,
  FORMAT,
  isNotebook,
  keep,
  kept,
  keyOf,
  keysFrom,
  newNotebookKey,
  notebooks,
} from "../storage/cells.js";
import { download } from "../storage/download.js";
import { declared, readAll, tried } from "../storage/storage.js";

/** @typedef {{lab?: Record<string, string>, cells?: Record<string, string>}} Python Stored text, by the end of its key. */

/** @param {"lab" | "cells"} kind */
function storedAs(kind) {
  const start = keyOf(kind, "");
  return Object.fromEntries(keysFrom(start).map((key) => [key.slice(start.length), localStorage.getItem(key)]));
}

/** Returns whether there was anything to export: an empty file would pass for a backup, and might replace one. */
export async function exportAll() {
  // The sheet finishes the box that is being typed in.
  document.dispatchEvent(new Event("rule-exporting"));
  while (status.phase === "ready" && !status.fault && document.querySelector("rule-sheet[data-pending]")) {
    await new Promise(requestAnimationFrame);
  }
  const items = readAll();
  /** @type {Record<string, Record<string, string>>} */
  const books = {};
  for (const name of [...items.keys()].sort().filter((it) => declared(it).exported)) {
    const [, book, key] = name.split(/^(.*?):/);
    books[book] ??= {};
    books[book][key] = items.get(name) ?? "";
  }
  const python = { lab: storedAs("lab"), cells: storedAs("cells") };
  const hasPython = Object.keys({ ...python.lab, ...python.cells }).length > 0;
  if (Object.keys(books).length === 0 && !hasPython) return false;
  const hasDraft = [...items.keys()].some(
    (name) => name.includes(":draft:") && items.has(name.replace(":draft:", ":save:")),
  );
  const warning = say(
    "A sheet has typing that is not saved yet, and this file does not hold it.",
    "シートに未保存の入力があり、このファイルには含まれていません。",
  );
  // Swedish writes a date as ISO does, and this one is the reader's own.
  const name = `all-books-${new Date().toLocaleDateString("sv")}.json`;
  // A site that knows no notebooks or table's calculators would drop them in silence, and can take any file without.
  const format = hasPython ? 4 : Object.values(books).some((it) => "house:calculators" in it) ? 3 : 2;
  const text = JSON.stringify({ format, books, ...(hasPython && { python }) }, null, 1);
  download({ name, text, books: Object.keys(books), warning: hasDraft ? warning : undefined });
  return true;
}

const OUTCOMES = {
  added: say("imported", "を読み込みました"),
  known: say("already here", "は登録済みです"),
  aside: say("put in the lab, as you have edited the same cell", "は同じセルに別の編集があるため、ラボに保存しました"),
  unreadable: say("left out as unreadable or newer", "は読み込めないか新しい版のものであるため、除きました"),
  full: say("left out, as the browser’s storage is full or blocked", "は保存領域が使えないため、除きました"),
};

/** @typedef {keyof typeof OUTCOMES} Outcome */

/** @type {(notebook: any, known: Set<string>) => Outcome} */
function addNotebook(notebook, known) {
  if (notebook?.format !== FORMAT || !isNotebook(notebook)) return "unreadable";
  if (known.has(contentOf(notebook))) return "known";
  return keep(newNotebookKey(), notebook) ? "added" : "full";
}

/** @type {(edit: any, place: string, known: Set<string>) => Outcome} */
function addEdit(edit, place, known) {
  if (edit?.format !== FORMAT || typeof edit.source !== "string") return "unreadable";
  const key = keyOf("cells", place);
  if (!tried(() => localStorage.getItem(key))) return keep(key, edit) ? "added" : "full";
  if (kept(key)?.source === edit.source) return "known";
  const notebook = { format: FORMAT, name: place, cells: [["code", edit.source]], time: Date.now() };
  const outcome = addNotebook(notebook, known);
  return outcome === "added" ? "aside" : outcome;
}

/**
 * Adds a file's notebooks and edited cells, which belong to no book and so to no store of Python's. It writes over none.
 * @param {Python} python
 */
export function importPython({ lab = {}, cells = {} }) {
  const parsed = (/** @type {string} */ text) => tried(() => JSON.parse(text));
  const known = new Set(notebooks().map(contentOf));
  /** @type {string[]} */
  const outcomes = [
    ...Object.values(lab).map((text) => addNotebook(parsed(text), known)),
    ...Object.entries(cells).map(([place, text]) => addEdit(parsed(text), place, known)),
  ];
  return Object.entries(OUTCOMES)
    .map(([outcome, words]) => [words, outcomes.filter((it) => it === outcome).length])
    .filter(([, count]) => count)
    .map(([words, count]) => say(`${count} ${words}.`, `${count}件${words}。`))
    .join(say(" ", ""));
}
