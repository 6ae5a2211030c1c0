/** search.json, which indexer.js writes and finder.js reads. */

/**
 * @typedef {object} Page
 * @property {string} url From the language's root.
 * @property {string} book The id of its book, if it is in one.
 * @property {string} trail The short title of its book or folder.
 * @property {string} title
 * @property {"rules" | "tool" | "repeat" | "story" | "other"} kind
 *
 * @typedef {object} Section
 * @property {number} page
 * @property {string} anchor Empty for the top of the page, whose title is the page's.
 * @property {string} title
 * @property {string} text
 * @property {string[]} follows The settings that the text states as the book has them, and `reworded:TABLE` for its rows.
 * @property {string[]} names Its title first, then its titles in other languages, its other names and its rules' titles.
 * @property {number} titles How many of the names are its titles.
 * @property {number} rules Where the rules' titles begin among them.
 * @property {string[]} keys The terms of each name, with spaces between them.
 *
 * @typedef {object} Index
 * @property {Page[]} pages
 * @property {Section[]} sections
 * @property {Record<string, [string, string][]>} synonyms For each book, the terms of another name and of the glossary's.
 * @property {string[]} english Every word, commonest first.
 * @property {[string, string][]} lexicon Each Japanese word's sound and spelling, commonest first.
 * @property {import("minisearch").AsPlainObject} terms
 */

/** MiniSearch is handed terms that are cut already. `page` and `book` hold the names of those that a section is in. */
export const OPTIONS = {
  fields: ["title", "names", "text", "page", "book"],
  tokenize: (/** @type {string} */ terms) => terms.split(" "),
  processTerm: (/** @type {string} */ term) => term,
};
