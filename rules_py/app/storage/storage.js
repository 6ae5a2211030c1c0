// Each book's items in localStorage, named `BOOK:KEY`. Python reads and writes them; here they are only text.

const PREFIX = "rulebook:";
/** The start of the key of a cached play screen, which can be made again and so gives way to anything else. */
export const CACHED = "rulebook-likeness:";

/**
 * Fires "change" with `{names, source}`, and `elsewhere` if it was in another tab. Without `names`, anything may have.
 * Fires "full" when a change is refused, and "blocked" when one will last only as long as the page.
 */
export const storage = new EventTarget();

/** @typedef {Record<string, string | null>} Writes By name, the next text of each item, or null to remove it. */

/** @type {Map<string, string | null>} What the browser could not take, and the reader goes on with. */
const held = new Map();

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
 * What Python declares of an item.
 * @param {string} name
 */
export function declared(name) {
  const key = name.slice(name.indexOf(":") + 1);
  return ITEMS[key] ?? ITEMS[key.slice(0, key.indexOf(":") + 1)] ?? {};
}

/**
 * @param {string} name
 * @returns {string | null}
 */
export const read = (name) =>
  (held.has(name) ? held.get(name) : tried(() => localStorage.getItem(PREFIX + name))) ?? null;

/** Every book's items. */
export function readAll() {
  const stored = (tried(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(PREFIX));
  /** @type {Map<string, string>} */
  const items = new Map();
  for (const name of [...stored.map((key) => key.slice(PREFIX.length)), ...held.keys()]) {
    const text = read(name);
    if (text !== null) items.set(name, text);
  }
  return items;
}

/**
 * Tells whether an item is among some names, of which one that ends in a colon stands for all that begin so.
 * @param {string[]} names
 */
export function among(names) {
  const [whole, starts] = [new Set(names), names.filter((it) => it.endsWith(":"))];
  return (/** @type {string} */ name) => whole.has(name) || starts.some((start) => name.startsWith(start));
}

/**
 * The one way in which items change: all of the writes are made, or none. Tells which.
 * @param {Writes} writes
 * @param {{spare?: string[], source?: unknown}} options The items to remove, in turn, until there is room, and
 *   who made the change, and so need not hear of it.
 */
export function commit(writes, { spare = [], source } = {}) {
  if (Object.keys(writes).length === 0) return true;
  let made = store(writes) ?? tried(dropCached) ?? store(writes);
  const lean = { ...writes };
  for (const name of spare) made ??= store(Object.assign(lean, { [name]: null }));
  const names = Object.keys(made ?? writes);
  const isSlight = names.every((name) => declared(name).slight);
  // A browser that takes nothing at all is not full, and there is nothing in it to delete.
  if (!made && !isSlight && tried(() => localStorage.length)) {
    storage.dispatchEvent(new Event("full"));
    return false;
  }
  for (const name of names) made ? held.delete(name) : held.set(name, writes[name]);
  if (!made && !isSlight) storage.dispatchEvent(new Event("blocked"));
  // Whoever made it does not know that a spare item has gone.
  changed({ names, source: made === lean ? undefined : source });
  return true;
}

/**
 * @param {string} key
 * @param {string | null} text
 */
const put = (key, text) => (text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text));

/**
 * Returns the writes if it has made them, and otherwise leaves storage as it was.
 * @param {Writes} writes
 */
function store(writes) {
  return tried(() => {
    const changes = Object.entries(writes).map(([name, text]) => {
      const [key, before] = [PREFIX + name, localStorage.getItem(PREFIX + name)];
      const size = (/** @type {string | null} */ it) => (it === null ? 0 : key.length + it.length);
      return { key, text, before, growth: size(text) - size(before) };
    });
    // What grows goes first, because taking that back needs no room.
    if (inTurn(changes.sort((one, other) => other.growth - one.growth))) return writes;
    // It may yet fit in the room that it frees. Be sure before removing anything.
    const growth = changes.reduce((sum, it) => sum + it.growth, 0);
    const { key, before } = changes[changes.length - 1];
    put(key, before);
    if (growth > 0) put("~", " ".repeat(growth - 1));
    put("~", null);
    return inTurn(changes.reverse()) ? writes : undefined;
  });
}

/** @param {{key: string, text: string | null, before: string | null}[]} changes */
function inTurn(changes) {
  const refused = changes.findIndex(({ key, text }) => !tried(() => put(key, text) ?? true));
  for (const { key, before } of changes.slice(0, Math.max(refused, 0)).reverse()) put(key, before);
  return refused < 0;
}

function dropCached() {
  for (const key of Object.keys(localStorage)) if (key.startsWith(CACHED)) put(key, null);
  return undefined;
}

/** @param {{names?: string[], source?: unknown, elsewhere?: boolean}} detail */
const changed = (detail) => storage.dispatchEvent(new CustomEvent("change", { detail }));

window.addEventListener("storage", ({ key }) => {
  if (key === null) changed({ elsewhere: true });
  if (!key?.startsWith(PREFIX)) return;
  held.delete(key.slice(PREFIX.length));
  changed({ names: [key.slice(PREFIX.length)], elsewhere: true });
});
window.addEventListener("beforeunload", (event) => {
  if ([...held].some(([name, text]) => text && declared(name).precious)) event.preventDefault();
});
// A page that Back brings out of the browser's cache has heard nothing of what was stored meanwhile.
window.addEventListener("pageshow", ({ persisted }) => persisted && changed({ elsewhere: true }));
