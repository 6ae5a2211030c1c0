// Finds a table's own tables, rows, notes and calculators. They are in this browser alone, and so in no index.

import { entriesOf, itemOf } from "../house_rules/stored.js";
import { fold } from "../kit/kana.js";

const MOST_IN_FRONT = 3;
const MOST = 20;
const EXCERPT_BEFORE = 30;
const EXCERPT_LENGTH = 140;

/**
 * @typedef {import("./index/finder.js").Result} Result
 * @typedef {{id: string, title: string, base: string, pages: Record<string, string>}} Book
 * @typedef {{to: string, title: string, lines: string[], folded: string[]}} Entry The title is folded first.
 */

/** @type {WeakMap<object, Entry>} */
const known = new WeakMap();

/**
 * @param {string} book
 * @param {Book["pages"]} pages
 * @param {Record<string, string>} say
 */
function entries(book, pages, say) {
  /** @type {Record<string, (it: any) => [string, unknown, unknown[]]>} Each one's address, title and lines. */
  const kinds = {
    "house:tables": ({ title, rows }) => [
      `table/#${new URLSearchParams({ table: title })}`,
      title,
      (Array.isArray(rows) ? rows : []).map((row) => `${[...new Set([row?.[0], row?.[1]])].join("–")}: ${row?.[2]}`),
    ],
    reworded: ({ table, row, name, text }) => [`table/#row-${table}-${row}`, name || say.row, [text]],
    "house:notes": ({ section, text }) => {
      const [page, id = ""] = String(section).split("#");
      return [Object.hasOwn(pages, page) ? `${pages[page]}#${id}` : "table/#notes", say.note, [text]];
    },
    "house:calculators": ({ text }) => ["table/#calculators", say.calculators, String(text).match(/[^`\n]+/g) ?? []],
  };
  return Object.entries(kinds).flatMap(([key, describe]) =>
    entriesOf(book, key).map((stored) => {
      if (!known.has(stored)) {
        const [to, ...words] = describe(stored);
        const [title, ...lines] = words.flat().map(String);
        known.set(stored, { to, title, lines, folded: [title, ...lines].map(fold) });
      }
      return /** @type {Entry} */ (known.get(stored));
    }),
  );
}

/**
 * The index holds the book's figures, readings and rows, which must not pass for those of a table that has changed them.
 * @param {Result} result
 * @param {string} caution
 */
function cautioned(result, caution) {
  if (result.follows.length === 0) return result;
  const settings = Object.keys(itemOf(result.book, "settings")?.values ?? {});
  const changed = [...settings, ...entriesOf(result.book, "reworded").map(({ table }) => `reworded:${table}`)];
  return result.follows.some((name) => changed.includes(name)) ? { ...result, caution } : result;
}

/**
 * The book's results, with the table's own among them: a few in front, and the rest behind.
 * @param {import("./index/finder.js").Found} indexed
 * @param {string} query
 * @param {string} reading The book being read.
 * @param {{books: Book[], say: Record<string, string>}} site
 * @returns {import("./index/finder.js").Found}
 */
export function withOwn(indexed, query, reading, { books, say }) {
  const found = { ...indexed, results: indexed.results.map((it) => cautioned(it, say.differs)) };
  const words = fold(query).match(/[\p{L}\p{N}\p{So}ー]+/gu) ?? [];
  if (!/[^a-z\d]|[a-z\d]{2}/.test(words.join(""))) return found;
  // A Latin word is found only from its start.
  const sources = words.map((word) => (/^[a-z\d]/.test(word) ? `(?<![a-z\\d])${word}` : word));
  const patterns = sources.map((it) => new RegExp(it));
  const any = new RegExp(`(${sources.join("|")})`, "i");
  const holds = (/** @type {string[]} */ texts) => patterns.every((it) => texts.some((text) => it.test(text)));

  const hits = books.flatMap(({ id, title: book, base, pages }) =>
    entries(id, pages, say).flatMap(({ to, title, lines, folded }) => {
      const isTitled = holds([folded[0]]);
      const at = lines.findIndex((_, place) => holds([folded[0], folded[place + 1]]));
      if (!isTitled && at < 0) return [];
      const text = isTitled ? lines.slice(0, 10).join(" · ") : lines[at];
      const from = isTitled ? 0 : Math.max(0, folded[at + 1].search(any) - EXCERPT_BEFORE);
      const excerpt = (from ? "…" : "") + text.slice(from, from + EXCERPT_LENGTH);
      const trail = `${book} › ${itemOf(id, "settings")?.name || say.table}`;
      /** @type {Result} */
      const result = {
        url: base + to,
        trail,
        title: title.split(any),
        text: excerpt.split(any),
        book: id,
        follows: [],
      };
      return [{ result, rank: 2 * Number(!isTitled) + Number(Boolean(reading) && id !== reading) }];
    }),
  );
  if (hits.length === 0) return found;
  hits.sort((one, other) => one.rank - other.rank).splice(MOST);
  const inFront = Math.min(MOST_IN_FRONT, hits.filter(({ rank }) => rank < 3).length);
  const results = hits.map(({ result }) => result);
  results.splice(inFront, 0, ...(found.state === "found" ? found.results : []));
  return { state: "found", results };
}
