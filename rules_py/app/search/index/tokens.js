/**
 * Cuts text into terms, in the same way for the index and for a query. An English word gives its stem. Kana give the
 * words of the build's lexicon, in the dictionary's spelling. Kanji give each character and each pair, which okurigana
 * do not part, so that 受け流し is 受流し and 受けながし.
 */

import { stem } from "porter2";
import { inHiragana } from "../../kit/kana.js";
import { FILLER, GRAMMAR, SAME, SPELLINGS, SPOKEN, WEAK_ENGLISH, WEAK_JAPANESE, WEAK_KANJI } from "./language.js";

/** @typedef {{get(sound: string): string | undefined}} Lexicon From a word's sound to its spelling. */

export const HIRAGANA = /[ぁ-ゖ][ぁ-ゖー]*/g;
export const KATAKANA = /[ァ-ヶ][ァ-ヶー]*/g;
export const LATIN = /\d*d\d+|[a-z]+|\d+/g;
const KANJI = /[\p{sc=Han}]/u;
const WORD = new RegExp(
  `\\b[a-z]\\+\\+?(?![+\\w])|${LATIN.source}|${KATAKANA.source}|(?<![\\p{L}?])\\?{3}|\\p{sc=Han}(?:(?![のをにがはでともへやかなてただ])[ぁ-ゖ]?\\p{sc=Han})*`,
  "gu",
);
const PARTICLE = /[のをにがはでともへや]/;
const WEAK_COMPOUND = new RegExp(WEAK_JAPANESE.filter((word) => KANJI.test(word)).join("|"), "g");
const LONGEST_WORD = 16;

/** @param {string} word */
const stemmed = (word) => stem(SPELLINGS.reduce((spelt, [british, us]) => spelt.replace(british, us), word));
const STANDS_FOR = new Map(SAME.flatMap(([first = "", ...rest]) => rest.map((it) => [stemmed(it), stemmed(first)])));

/** The term for one English or katakana word. @param {string} word */
export function termOf(word) {
  const term = stemmed(word);
  // The stemmer makes "dying" the singular of "dice".
  return word === "die" ? word : (STANDS_FOR.get(term) ?? term);
}

const WEAK = new Set([...WEAK_ENGLISH.map(termOf), ...WEAK_JAPANESE.flatMap(pairsOf), ...WEAK_JAPANESE, ...WEAK_KANJI]);

/** How much a term says, beside a whole word. @param {string} term */
export function weightOf(term) {
  if (/^\d+$/.test(term)) return 0.3;
  // A word of two kanji gives three terms.
  const part = term.length === 1 ? 0.3 : KANJI.test(term) ? 0.5 : 1;
  return WEAK.has(term) ? part / 4 : part;
}

/** The weight of each of a query's terms. A kanji in no pair is a word by itself. @param {string[]} terms */
export function weighed(terms) {
  const isWord = (/** @type {string} */ term) =>
    term.length === 1 && KANJI.test(term) && !terms.some((other) => other !== term && other.includes(term));
  return new Map(terms.map((term) => [term, weightOf(term) * (isWord(term) ? 2.5 : 1)]));
}

/** The same text whatever its width, case, accents or register. @param {string} text */
export function fold(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/(?<=[a-z])['’](s\b)?/g, "")
    .replace(/(?<=[ァ-ヶ])[-‐―−~〜](?![a-z\d])/g, "ー")
    .replace(/(?<=\bre)-|(?<=many )times\b/g, "");
  return SPOKEN.reduce((said, [spoken, written]) => said.replace(spoken, written), plain);
}

/** Kana as they sound: the same in either script, and for ヴァ as for バ. @param {string} kana */
export function soundOf(kana) {
  return inHiragana(kana)
    .replace(/ゔ([ぁぃぇぉ]?)/g, (_, vowel) => "ぶばびべぼ".charAt(vowel && 1 + "ぁぃぇぉ".indexOf(vowel)))
    .replace(/[ぁぃぅぇぉぢづ]/g, (letter) => "あいうえおじず".charAt("ぁぃぅぇぉぢづ".indexOf(letter)));
}

/**
 * Read a run of kana as the longest words that it holds. What is no word stays as it is, in pieces of its own.
 * @param {string} run
 * @param {Lexicon} lexicon
 * @param {boolean} afterKanji Whether the run may begin with okurigana.
 * @returns {{kana: string, spelling?: string}[]}
 */
export function wordsIn(run, lexicon, afterKanji = false) {
  const sound = soundOf(run);
  const isHiragana = run < "ァ";
  /** The best reading of the run from each position on. @type {{worth: number, end: number, spelling?: string}[]} */
  const best = [];
  for (let start = sound.length - 1; start >= 0; start--) {
    let choice = /** @type {typeof best[0]} */ ({ worth: best[start + 1]?.worth ?? 0, end: start + 1 });
    for (let end = start + 2; end <= Math.min(sound.length, start + LONGEST_WORD); end++) {
      const piece = sound.slice(start, end);
      const isGrammar = isHiragana && GRAMMAR.has(piece);
      const spelling = isGrammar ? undefined : lexicon.get(piece);
      if (!isGrammar && !spelling) continue;
      if (spelling && isHiragana && afterKanji && !start && GRAMMAR.has(piece.slice(1))) continue;
      if (spelling && isHiragana && piece.length === 2) {
        const opens = start ? PARTICLE.test(sound.charAt(start - 1)) : !afterKanji;
        if (!opens || !/^($|[のをにがはでともしす]|って)/.test(sound.slice(end))) continue;
      }
      const worth = piece.length ** 2 + (isGrammar ? 1 : 0) + (best[end]?.worth ?? 0);
      if (worth > choice.worth) choice = { worth, end, spelling };
    }
    best[start] = choice;
  }
  /** @type {{kana: string, spelling?: string}[]} */
  const words = [];
  const kana = sound.length === run.length ? run : isHiragana ? sound : asKatakana(sound);
  for (let start = 0, step = best[0]; step; start = step.end, step = best[start]) {
    const last = words.at(-1);
    if (last && !last.spelling && !step.spelling) last.kana += kana.slice(start, step.end);
    else words.push({ kana: kana.slice(start, step.end), spelling: step.spelling });
  }
  return words;
}

/** @param {string} hiragana */
function asKatakana(hiragana) {
  return hiragana.replace(/[ぁ-ゖ]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0x60));
}

/** A folded text with its kana words in the dictionary's spelling. @param {string} text @param {Lexicon} lexicon */
export function respell(text, lexicon) {
  return text.replace(new RegExp(`${HIRAGANA.source}|${KATAKANA.source}`, "g"), (run, at) =>
    wordsIn(run, lexicon, KANJI.test(text.charAt(at - 1)))
      .map(({ kana, spelling = kana }) => (/^[ァ-ヶーa-z]/.test(spelling) ? ` ${spelling} ` : spelling))
      .join(""),
  );
}

/** @param {string} kanji */
function pairsOf(kanji) {
  const letters = [...kanji];
  return letters.slice(1).map((letter, index) => letters[index] + letter);
}

/** The terms of a text, in order and with repeats. @param {string} text @param {Lexicon} lexicon */
export function termsOf(text, lexicon) {
  const words = respell(fold(text), lexicon).replace(WEAK_COMPOUND, " $& ").match(WORD) ?? [];
  return words.flatMap((word) => {
    if (!KANJI.test(word)) return FILLER.has(word) ? [] : [termOf(word)];
    const kanji = word.replace(HIRAGANA, "");
    return WEAK.has(kanji) ? [kanji] : [...kanji, ...pairsOf(kanji)];
  });
}
