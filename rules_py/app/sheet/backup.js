// The file of all books. It is stored text as it stands, so it can be written even when Python cannot start.

import { say } from "../kit/site.js";
import { status } from "../runtime/runtime.js";
import { download } from "../storage/download.js";
import { declared, readAll } from "../storage/storage.js";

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
  if (Object.keys(books).length === 0) return false;
  const hasDraft = [...items.keys()].some(
    (name) => name.includes(":draft:") && items.has(name.replace(":draft:", ":save:")),
  );
  const warning = say(
    "A sheet has typing that is not saved yet, and this file does not hold it.",
    "シートに未保存の入力があり、このファイルには含まれていません。",
  );
  // Swedish writes a date as ISO does, and this one is the reader's own.
  const name = `all-books-${new Date().toLocaleDateString("sv")}.json`;
  // A site that knows no table's calculators would drop them in silence, and can take any file that has none.
  const format = Object.values(books).some((it) => "house:calculators" in it) ? 3 : 2;
  const text = JSON.stringify({ format, books }, null, 1);
  download({ name, text, books: Object.keys(books), warning: hasDraft ? warning : undefined });
  return true;
}
