/** Mends a query: a word that the rulebook does not have becomes the one that was probably meant. */

import SearchableMap from "minisearch/SearchableMap";
import { FILLER, GRAMMAR } from "./language.js";
import { fold, HIRAGANA, KATAKANA, LATIN, soundOf, termOf, wordsIn } from "./tokens.js";

const WORD = new RegExp([LATIN, HIRAGANA, KATAKANA].map((it) => it.source).join("|"), "g");

export class Speller {
  #lexicon;
  #terms;
  /** Each word and sound, with its place in order of frequency. @type {SearchableMap<number>} */
  #ranks = new SearchableMap();

  /** Both commonest first. @param {string[]} english @param {Map<string, string>} lexicon */
  constructor(english, lexicon) {
    this.#lexicon = lexicon;
    this.#terms = new Set(english.map(termOf));
    for (const [rank, word] of [...english, ...lexicon.keys()].entries()) this.#ranks.set(word, rank);
  }

  /**
   * The query, folded and mended, and whether that took a guess. Its last word may be half typed.
   * @param {string} query
   * @param {number} slack How many more mistakes to allow in a word than usual.
   */
  mend(query, slack) {
    const folded = fold(query);
    let guessed = false;
    const text = folded.replace(WORD, (word, at) => {
      const isAlone = word === folded.trim();
      if (this.#isKnown(word, isAlone)) return word;
      const sound = soundOf(word);
      const whole = at + word.length === folded.length ? this.#completed(sound) : undefined;
      // A word in katakana by itself is more likely a slip than the short words that happen to be in it.
      const looser = () => (isAlone && word >= "ァ" ? this.#nearest(sound, slack + 1) : undefined);
      const meant = whole ?? this.#parted(sound) ?? this.#nearest(sound, slack) ?? this.#mendedEnd(word) ?? looser();
      guessed ||= Boolean(meant && !whole);
      return meant ? ` ${this.#lexicon.get(meant) ?? meant} ` : word;
    });
    return { text, guessed };
  }

  /** @param {string} word @param {boolean} isAlone */
  #isKnown(word, isAlone) {
    if (/\d/.test(word)) return true;
    if (/[a-z]/.test(word)) return FILLER.has(word) ? !isAlone : this.#terms.has(termOf(word));
    // Among other words, stray hiragana are grammar.
    if (word < "ァ" && !isAlone) return true;
    const strays = wordsIn(word, this.#lexicon).filter(({ kana, spelling }) => !spelling && kana !== "ー");
    if (word >= "ァ") return !strays.length;
    return strays.every(
      ({ kana }) => kana !== word && (GRAMMAR.has(kana) || word.length > 8 || /^[のをにがは]/.test(kana)),
    );
  }

  /** @param {string} start */
  #completed(start) {
    return [...this.#ranks.atPrefix(start)].sort((a, b) => a[1] - b[1])[0]?.[0];
  }

  /** Two words typed as one, such as "maxhp". @param {string} word */
  #parted(word) {
    if (this.#ranks.fuzzyGet(word, 1).size) return undefined;
    for (let at = 2; at < word.length - 1; at++) {
      const parts = [word.slice(0, at), word.slice(at)];
      if (parts.every((it) => this.#terms.has(termOf(it)) && !FILLER.has(it))) return parts.join(" ");
    }
    return undefined;
  }

  /** A compound with a slip after its first word. @param {string} word */
  #mendedEnd(word) {
    const [first] = wordsIn(word, this.#lexicon);
    const rest = first?.spelling && this.#nearest(soundOf(word.slice(first.kana.length)), 0);
    return rest ? `${first.spelling} ${this.#lexicon.get(rest) ?? rest}` : undefined;
  }

  /** @param {string} word @param {number} slack */
  #nearest(word, slack) {
    const letters = /[a-z]/.test(word) ? word.length : word.length + 1;
    const allowed = Math.min((letters > 7 ? 2 : letters > 3 ? 1 : 0) + slack, word.length >> 1);
    const sorted = (/** @type {string} */ text) => [...text].sort().join("");
    const near = [...this.#ranks.fuzzyGet(word, Math.max(allowed, 2))].map(([other, [rank, edits]]) => {
      // Two letters changing places are one slip, and few slips are in the first letter.
      const slips = edits === 2 && sorted(other) === sorted(word) ? 0.9 : edits;
      return { other, rank, slips: slips + (other[0] === word[0] ? 0 : word.length > 5 ? 0.5 : 1) };
    });
    return near.filter((it) => it.slips < allowed + 0.6).sort((a, b) => a.slips - b.slips || a.rank - b.rank)[0]?.other;
  }
}
