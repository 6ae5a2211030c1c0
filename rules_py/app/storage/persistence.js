// Whether saves will last: asks the browser to keep them, and remembers when each book's were last exported.

import { note, noted } from "./notes.js";
import { declared, read, storage } from "./storage.js";

const KEY = "rulebook-lasting";

/** Fires "denied" if the browser will not promise to keep a save and the reader has yet to be told, and "change". */
export const persistence = new EventTarget();

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;
/** Only a secure page has `navigator.storage`. */
export const isPersistent = async () => Boolean(await navigator.storage?.persisted().catch(() => false));

/** @param {string} book */
export const lastExport = (book) => Number(noted(KEY).exported?.[book]) || undefined;

/** @param {string[]} books */
export function noteExport(...books) {
  const before = noted(KEY);
  const now = Object.fromEntries(books.map((book) => [book, Date.now()]));
  note(KEY, { ...before, exported: { ...before.exported, ...now } });
  persistence.dispatchEvent(new Event("change"));
}

export const noteTold = () => note(KEY, { ...noted(KEY), told: true });

/** @param {any} event */
async function askAtFirstSave({ detail: { names, elsewhere } }) {
  if (elsewhere || !names.some((/** @type {string} */ name) => declared(name).precious && read(name) !== null)) return;
  storage.removeEventListener("change", askAtFirstSave);
  const { told } = noted(KEY);
  // Firefox puts the question to the reader, so it is asked again only where installing may have changed the answer.
  if (told && !isInstalled()) return;
  const granted = await navigator.storage?.persist().catch(() => false);
  if (granted || !told) persistence.dispatchEvent(new Event(granted ? "change" : "denied"));
}

storage.addEventListener("change", askAtFirstSave);
// The reader then has a graver warning.
storage.addEventListener("blocked", () => storage.removeEventListener("change", askAtFirstSave));
window.addEventListener("storage", ({ key }) => key === KEY && persistence.dispatchEvent(new Event("change")));
