/** Finds the sections for a query. MiniSearch ranks them; their names, their book and their kind of page settle the order. */

import MiniSearch from "minisearch";
import { excerpt, marker } from "./excerpt.js";
import { OPTIONS } from "./format.js";
import { ordered } from "./order.js";
import { Speller } from "./spelling.js";
import { termsOf, weighed, weightOf } from "./tokens.js";

/**
 * @typedef {import("./format.js").Section} Section
 * @typedef {import("./format.js").Page} Page
 *
 * @typedef {object} Hit
 * @property {Section} section
 * @property {Page} page
 * @property {number} score
 * @property {number} share How much of the query the section holds, from 0 to 1, rare words counting most.
 * @property {string} name The name that is most like the query.
 * @property {string[]} terms The glossary's words that found it, unless the reader's own did too.
 *
 * @typedef {object} Result
 * @property {string} url
 * @property {string} trail
 * @property {string[]} title Matches are at odd positions, here and in `text`.
 * @property {string[]} text
 * @property {string} book
 * @property {string[]} follows As in its section.
 * @property {string} [caution] Said before the text.
 *
 * @typedef {{state: "prompt" | "found" | "nearest" | "none", results: Result[]}} Found
 */

const MOST_RESULTS = 20;
const MOST_TERMS = 48;
const MOST_COMPARED = 120;
const BOOST = { title: 3, names: 2, text: 1, page: 0.7, book: 0.3 };
const BM25 = { k: 1.2, b: 0.5, d: 0.5 };
const WORTH = { rules: 1, tool: 0.7, repeat: 0.45, story: 0.45, other: 0.45 };
const PAGE_BY_NAME = 0.8;
/** What is left of a score when a word was exchanged for the glossary's. */
const BY_SYNONYM = 0.9;

/** @param {string[]} terms @param {(term: string) => number} weigh */
const total = (terms, weigh) => terms.reduce((sum, term) => sum + weigh(term), 0);
/** A quick test that spares cutting most keys into their terms. @param {string} key @param {string[]} terms */
const mentions = (key, terms) => terms.some((term) => key.includes(term));

export class Finder {
  #index;
  #lexicon;
  #speller;
  #terms;

  /** @param {import("./format.js").Index} index */
  constructor(index) {
    this.#index = index;
    this.#lexicon = new Map(index.lexicon);
    this.#speller = new Speller(index.english, this.#lexicon);
    this.#terms = MiniSearch.loadJS(index.terms, OPTIONS);
  }

  /** @param {string} query @param {string} book The id of the book being read, if any. @returns {Found} */
  find(query, book) {
    if (!query.trim()) return { state: "prompt", results: [] };
    for (const slack of [0, 2]) {
      const { text, guessed } = this.#speller.mend(query, slack);
      const terms = [...new Set(termsOf(text, this.#lexicon))].slice(0, MOST_TERMS);
      const hits = ordered(this.#hits(terms), book).slice(0, MOST_RESULTS);
      if (!hits.length) continue;
      const isWhole = !guessed && hits.some((hit) => hit.share > 0.5);
      const reworded = hits.flatMap((hit) => hit.terms);
      const [asTyped, inAnyWords] = [terms, reworded].map((it) => marker(`${query} ${text}`, it, this.#lexicon));
      const results = hits.map((hit) => resultOf(hit, hit.terms.length ? inAnyWords : asTyped));
      return { state: isWhole ? "found" : "nearest", results };
    }
    return { state: "none", results: this.#beginnings(book).map((hit) => resultOf(hit, (text) => [text])) };
  }

  /** The best hit on each section, for the terms as they are and in each glossary's words. @param {string[]} terms */
  #hits(terms) {
    const hits = new Map(this.#ranked(weighed(terms)).map((hit) => [hit.section, hit]));
    for (const [book, synonyms] of Object.entries(this.#index.synonyms)) {
      const reworded = inOtherWords(terms, synonyms);
      for (const hit of reworded ? this.#ranked(reworded, book) : []) {
        hit.score *= BY_SYNONYM;
        const direct = hits.get(hit.section);
        const shown = direct && direct.share >= 0.9 * hit.share ? { name: direct.name, terms: [] } : {};
        if (hit.score > (direct?.score ?? 0)) hits.set(hit.section, { ...hit, ...shown });
      }
    }
    return [...hits.values()];
  }

  /** @param {Map<string, number>} query Each term's weight. @param {string} [book] The only book wanted. @returns {Hit[]} */
  #ranked(query, book) {
    const terms = [...query.keys()];
    const boostTerm = (/** @type {string} */ term) => query.get(term) ?? 0;
    const found = this.#terms.search(terms.join(" "), { boost: BOOST, bm25: BM25, boostTerm });
    const weights = new Map(
      terms.map((term) => {
        const holding = found.reduce((count, result) => count + Number(Object.hasOwn(result.match, term)), 0);
        // What no section holds cannot tell them apart, and is often a pair of kanji from two words.
        const rarity = holding
          ? Math.log(1 + this.#index.sections.length / holding)
          : /^[a-zァ-ヶ]/.test(term)
            ? 2
            : 0.5;
        return [term, boostTerm(term) * rarity];
      }),
    );
    const whole = total(terms, (term) => weights.get(term) ?? 0);
    const shareOf = (/** @type {string[]} */ held) => total(held, (term) => weights.get(term) ?? 0) / whole;
    const hits = [];
    for (const { id, score, match } of found) {
      const { section, page } = this.#at(id);
      const held = Object.keys(match);
      const own = held.filter((term) => match[term]?.some((field) => field !== "page" && field !== "book"));
      if (!own.length || (book && page.book !== book)) continue;
      // A query may name the book as well as the section.
      const given = held.filter((term) => match[term]?.includes("book"));
      const { name, likeness } = likest(section, terms, (shared) => shareOf([...new Set([...shared, ...given])]));
      const share = shareOf(held);
      const isAskedFor = !section.anchor && likeness > 0.9;
      const worth = Math.max(WORTH[page.kind], isAskedFor ? PAGE_BY_NAME : 0);
      const ranking = Math.sqrt(score / (found[0]?.score ?? score));
      hits.push({
        section,
        page,
        name,
        share,
        terms: book ? own : [],
        score: worth * share * (0.8 * ranking + likeness),
      });
      if (hits.length === MOST_COMPARED) break;
    }
    return hits;
  }

  /** Where to begin when no word helps: the pages of the book being read, or else every book. @param {string} book */
  #beginnings(book) {
    const tops = this.#index.sections.flatMap(({ anchor }, id) => (anchor ? [] : [this.#at(id)]));
    const offered = tops.filter(({ page }, at) =>
      book ? page.book === book && page.kind === "rules" : page.book && page.book !== tops[at - 1]?.page.book,
    );
    return offered.map((top) => ({ ...top, name: "" }));
  }

  /** @param {number} id */
  #at(id) {
    const section = /** @type {Section} */ (this.#index.sections[id]);
    return { section, page: /** @type {Page} */ (this.#index.pages[section.page]) };
  }
}

/**
 * The query with each other name in it exchanged for the glossary's, which weighs no more. Undefined if it has none.
 * @param {string[]} terms @param {[string, string][]} synonyms
 */
function inOtherWords(terms, synonyms) {
  const left = weighed(terms);
  const holds = (/** @type {string} */ key) => mentions(key, terms) && key.split(" ").every((term) => left.has(term));
  /** @type {[string, number][]} */
  const added = [];
  for (const [other, name] of synonyms.filter(([other]) => holds(other)).sort((a, b) => b[0].length - a[0].length)) {
    if (!holds(other)) continue;
    const [old, fresh] = [other.split(" "), name.split(" ")];
    const scale = Math.min(1, total(old, (term) => left.get(term) ?? 0) / total(fresh, weightOf));
    for (const term of old) left.delete(term);
    for (const term of fresh) added.push([term, scale * weightOf(term)]);
  }
  return added.length ? new Map([...added, ...left]) : undefined;
}

/**
 * The section's name that holds most of the query and least else, and how like it that is, from 0 to a little over 1.
 * @param {Section} section @param {string[]} terms @param {(terms: string[]) => number} shareOf
 */
function likest({ names, keys, titles, rules }, terms, shareOf) {
  let best = { name: "", likeness: 0 };
  for (const [at, key] of keys.entries()) {
    if (!mentions(key, terms)) continue;
    const own = key.split(" ");
    const shared = own.filter((term) => terms.includes(term));
    if (!shared.length) continue;
    const used = total(shared, weightOf) / total(own, weightOf);
    const likeness = shareOf(shared) * (0.25 + 0.75 * used ** 1.5) * (at >= rules ? 0.75 : at >= titles ? 1 : 1.1);
    if (likeness > best.likeness) best = { name: names[at] ?? "", likeness };
  }
  return best;
}

/** @param {Pick<Hit, "section" | "page" | "name">} hit @param {(text: string) => string[]} mark @returns {Result} */
function resultOf({ section, page, name }, mark) {
  return {
    url: page.url + (section.anchor && `#${section.anchor}`),
    trail: [page.trail, section.anchor && page.title].filter(Boolean).join(" › "),
    title: mark(section.title),
    text: excerpt(section, name, mark),
    book: page.book,
    follows: section.follows,
  };
}
