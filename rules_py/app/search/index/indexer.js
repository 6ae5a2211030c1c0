// Run by the build: turns the sections that pages/search.py left in the file named into the index that replaces them.

import { readFileSync, writeFileSync } from "node:fs";
import MiniSearch from "minisearch";
import { OPTIONS } from "./format.js";
import { FILLER, SAME } from "./language.js";
import { fold, soundOf, termsOf } from "./tokens.js";

/**
 * @typedef {object} Gathered
 * @property {(import("./format.js").Page & {sections: Written[]})[]} pages
 * @property {Record<string, {names: string[], terms: string[][]}>} books A term is its name, then its other names.
 * @property {[string, string][]} readings Each Japanese word in kana and as it is spelt, commonest first.
 *
 * @typedef {{anchor: string, title: string, translated: string[], names: string[], rules: string[], text: string,
 *   follows: string[]}} Written
 */

/** A word in a name counts as this many in the text, when a half-typed or mistyped word could be either. */
const NAME_COUNTS_AS = 8;

/** The ways to write a long vowel: プレイヤー, プレーヤー, プレイヤ. @param {string} sound */
function variants(sound) {
  const marked = sound.replace(/(?<=[えけせてねへめれげぜでべぺ])い|(?<=[おこそとのほもよろごぞどぼぽょ])う/g, "ー");
  const spelt = sound.replace(/(?<=[えけせてねへめれげぜでべぺ])ー/g, "い");
  return [marked, spelt, sound].flatMap((it) => [it, it.replace(/(?<=...)ー$/, "")]);
}

/** @param {Gathered["readings"]} readings */
function lexiconOf(readings) {
  const short = SAME.flat().filter((word) => /[ァ-ヶ]/.test(word));
  const sounds = [...short.map((word) => [word, word]), ...readings].map(([kana = "", spelling = ""]) => ({
    sound: soundOf(fold(kana)),
    spelling: fold(spelling),
  }));
  /** @type {Map<string, string>} */
  const lexicon = new Map();
  for (const { sound, spelling } of sounds) if (!lexicon.has(sound)) lexicon.set(sound, spelling);
  // The dictionary leaves a compound whole if it lacks a part, though the pages may use that part alone.
  for (const [sound, spelling] of lexicon) {
    for (let at = 3; at <= sound.length - 3 && /^[ァ-ヶー]+$/.test(spelling); at++) {
      const parts = [lexicon.get(sound.slice(0, at)), lexicon.get(sound.slice(at))];
      if (parts.join("") === spelling && parts.every(Boolean)) lexicon.set(sound, parts.join(" "));
    }
  }
  for (const { sound, spelling } of sounds.filter((it) => /^[ァ-ヶーa-z]+$/.test(it.spelling))) {
    for (const variant of variants(sound))
      if (!lexicon.has(variant)) lexicon.set(variant, lexicon.get(sound) ?? spelling);
  }
  return lexicon;
}

/** @param {Gathered} gathered */
function englishOf({ pages, books }) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @param {string[]} texts @param {number} weight */
  function count(texts, weight) {
    for (const word of fold(texts.join(" ")).match(/[a-z]+/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + weight);
  }
  for (const { title, translated, names, rules, text } of pages.flatMap((page) => page.sections)) {
    count([title, ...translated, ...names, ...rules], NAME_COUNTS_AS);
    count([text], 1);
  }
  for (const { names, terms } of Object.values(books)) count([...names, ...terms.flat()], NAME_COUNTS_AS);
  return [...counts]
    .filter(([word]) => !FILLER.has(word))
    .sort((a, b) => b[1] - a[1])
    .map(([word]) => word);
}

/** @param {Gathered} gathered @returns {import("./format.js").Index} */
function indexOf(gathered) {
  const lexicon = lexiconOf(gathered.readings);
  const cut = (/** @type {string} */ text) => termsOf(text, lexicon).join(" ");
  const keyOf = (/** @type {string[]} */ ...texts) => [...new Set(termsOf(texts.join(" / "), lexicon))].join(" ");
  const terms = new MiniSearch(OPTIONS);
  /** @type {import("./format.js").Section[]} */
  const sections = [];
  const pages = gathered.pages.map(({ sections: written, ...about }, page) => {
    const around = { page: keyOf(about.title), book: keyOf(about.trail, ...(gathered.books[about.book]?.names ?? [])) };
    for (const { anchor, title, text, follows, ...other } of written) {
      const titles = [...new Set([title, ...other.translated])];
      const own = new Set([...titles, ...other.names]);
      const names = [...new Set([...own, ...other.rules])];
      terms.add({ id: sections.length, title: keyOf(...titles), names: keyOf(...names), text: cut(text), ...around });
      const keys = names.map((name) => keyOf(name));
      sections.push({ page, anchor, title, text, follows, names, keys, titles: titles.length, rules: own.size });
    }
    return about;
  });
  const synonyms = Object.entries(gathered.books).map(([id, book]) => {
    const pairs = book.terms.flatMap(([name = "", ...others]) => others.map((other) => [keyOf(other), keyOf(name)]));
    return [id, pairs.filter(([other, name]) => other && name && other !== name)];
  });
  return {
    pages,
    sections,
    synonyms: Object.fromEntries(synonyms),
    english: englishOf(gathered),
    lexicon: [...lexicon],
    terms: terms.toJSON(),
  };
}

const [, , file = ""] = process.argv;
writeFileSync(file, JSON.stringify(indexOf(JSON.parse(readFileSync(file, "utf8")))));
