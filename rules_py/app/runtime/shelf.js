// With hundreds of saves, a request carries only those in use. The rest go as stamps, by which Python knows their names.
// A table's own words may run to 200 KB, so they too go as stamps, until Python asks for one that is new to it.

/** @type {Map<string, {text: string, stamp: number}>} */
const stamped = new Map();
let stamps = 0;

/**
 * A number that stands for this text of an item, for as long as the page and its worker last.
 * @param {string} name
 * @param {string} text
 */
function stampOf(name, text) {
  let known = stamped.get(name);
  if (known?.text !== text) {
    known = { text, stamp: ++stamps };
    stamped.set(name, known);
  }
  return known.stamp;
}

/**
 * Splits stored items into the `store` to send, and a `shelf` with every save's stamp.
 * @param {string} book
 * @param {Record<string, string>} items
 * @param {string[] | undefined} ids The saves to send with their histories and drafts, besides the chosen. Else all.
 */
export function shelve(book, items, ids) {
  /** @param {string} key */
  const idIn = (key) => key.slice(key.lastIndexOf(":") + 1);
  const saves = Object.keys(items).filter((key) => key.startsWith("save:") || key.startsWith("deleted:"));
  const withheld = new Set(ids ? saves.map(idIn) : []);
  for (const id of [items.chosen, ...(ids ?? [])]) withheld.delete(id);
  const bulky = Object.keys(items).filter((key) => key.startsWith("house:"));
  /** @param {string} key */
  const isSent = (key) => (bulky.includes(key) ? !ids : !withheld.has(idIn(key)));
  return {
    store: Object.fromEntries(Object.entries(items).filter(([key]) => isSent(key))),
    shelf: Object.fromEntries([...saves, ...bulky].map((key) => [key, stampOf(`${book}:${key}`, items[key])])),
  };
}
