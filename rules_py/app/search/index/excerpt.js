/** The words of a result. A marked text is a list of pieces, of which those at odd positions match the query. */

import { fold, HIRAGANA, KATAKANA, termOf, wordsIn } from "./tokens.js";

const BEFORE = 24;
const LENGTH = 130;

/**
 * A function that marks the terms in a text, and the query's kana words as they were typed.
 * @param {string} query @param {string[]} terms @param {import("./tokens.js").Lexicon} lexicon
 */
export function marker(query, terms, lexicon) {
  const wanted = new Set(terms);
  const runs = [HIRAGANA, KATAKANA].flatMap((script) => fold(query).match(script) ?? []);
  const typed = runs.flatMap((run) => wordsIn(run, lexicon).flatMap(({ kana, spelling }) => (spelling ? [kana] : [])));
  const japanese = [...wanted].filter((term) => !/[a-z\d?]/.test(term));
  // A lone kanji is marked only where the query has it alone.
  const whole = japanese.filter((term) => !japanese.some((other) => other !== term && other.includes(term)));
  const phrases = fold(query).match(/\p{sc=Han}+(?:[りけきしちみびえれい]\p{sc=Han}+)*[りけきしちみびえれ]?/gu) ?? [];
  const literal = [...new Set([...phrases, ...whole, ...typed])].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(`(\\d*d\\d+|[a-z]+|\\d+)${literal.map((word) => `|${word}`).join("")}`, "gi");
  /** @type {Map<string, boolean>} */
  const known = new Map();
  /** @param {string} word */
  function isWanted(word) {
    if (!known.has(word)) known.set(word, wanted.has(termOf(word.toLowerCase())));
    return known.get(word);
  }
  return (/** @type {string} */ text) => {
    const pieces = [];
    let end = 0;
    for (const { 0: word, 1: latin, index } of text.matchAll(pattern)) {
      if (latin && !isWanted(latin)) continue;
      if (end && index === end) pieces[pieces.length - 1] += word;
      else pieces.push(text.slice(end, index), word);
      end = index + word.length;
    }
    return [...pieces, text.slice(end)];
  };
}

/**
 * The passage around the first match. Where the section was found by another name, that name leads.
 * @param {import("./format.js").Section} section @param {string} name @param {(text: string) => string[]} mark
 */
export function excerpt({ title, text }, name, mark) {
  const marked = (/** @type {string} */ words) =>
    mark(words)
      .filter((_, at) => at % 2)
      .join("").length;
  const isByTitle = name === title || marked(title) >= Math.max(1, marked(name));
  const [before = "", match] = isByTitle ? [] : mark(text);
  const start = !match || before.length < 2 * BEFORE ? 0 : before.length - BEFORE;
  let passage = text.slice(start, start + LENGTH);
  if (start > 0) passage = `…${passage.replace(/^[a-z]{0,20} /i, "")}`;
  if (start + LENGTH < text.length) passage = `${passage.replace(/ [a-z]{0,20}$/i, "")}…`;
  const isShown = mark(name).every((piece, at) => !(at % 2) || passage.toLowerCase().includes(piece.toLowerCase()));
  const lead = isByTitle || isShown ? "" : name;
  return mark([lead, passage].filter(Boolean).join(" — "));
}
