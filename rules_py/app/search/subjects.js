// What a query might be about. This only narrows the field, so that an ordinary query never reaches Python.

import { entriesOf } from "../house_rules/stored.js";
import { fold } from "../kit/kana.js";
import { read } from "../storage/storage.js";

/**
 * `subjects.py` has the other fields, and says what each means.
 * @typedef {{kind: string, id: string, book: string, title: string, source?: string, names?: string[], text?: string, marked?: string, blank?: string}} Subject
 */

/** Dice, or one of BCDice's commands that Python will say it does not take. */
const DICE = /(^s?|[^a-z])d[\d%(]|[\d)]d|\d[bru]\d|^s?(choice|(x|rep|repeat)\d)/i;

/** @type {Subject[] | undefined} */
let subjects;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * Fetches the build's subjects once. After a failure, the next call tries again.
 * @param {URL} address
 */
export function load(address) {
  loading ??= fetch(address)
    .then(async (response) => {
      subjects = await response.json();
    })
    .catch(() => (loading = undefined));
  return loading;
}

export const isLoaded = () => subjects !== undefined;

/**
 * A query's letters and digits, in one width, case and kana.
 * @param {string} text
 */
export function keyOf(text) {
  return fold(text).replace(/[^\p{L}\p{N}\p{So}]/gu, "");
}

/**
 * The random tables that the reader's table has added to a book, each by its place. Every book has one subject `dice`.
 * @param {Subject} dice
 * @returns {Subject[]}
 */
function ownTables(dice) {
  if (dice.kind !== "dice") return [];
  return entriesOf(dice.book, "house:tables").map((table, place) => {
    const title = String(table.title);
    const names = [title, title.replace(/[(（].*|\s*(table|表)$/i, "")].map(keyOf).filter(Boolean);
    return { ...dice, kind: "own", id: `${place}`, title, names, titles: names.length, room: 1 };
  });
}

/**
 * The subjects that have a name in the query: first the book being read, then those in which a save is chosen.
 * @param {string} query
 * @param {string} reading
 */
export function candidates(query, reading) {
  const key = keyOf(query);
  const hasDice = DICE.test(query.normalize("NFKC"));
  const found = [...(subjects ?? []).flatMap(ownTables), ...(subjects ?? [])].filter(({ kind, names = [] }) =>
    kind === "dice" ? hasDice : names.some((name) => key.includes(name)),
  );
  const books = new Set(found.map(({ book }) => book));
  const ranks = new Map([...books].map((book) => [book, book === reading ? 0 : read(`${book}:chosen`) ? 1 : 2]));
  return found.sort((one, other) => (ranks.get(one.book) ?? 0) - (ranks.get(other.book) ?? 0));
}
