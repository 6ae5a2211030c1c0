/** Matching and ranking for search. Japanese has no spaces between words, so a word matches anywhere in a text. */

/**
 * @typedef {object} Section
 * @property {string} anchor Empty for the top of the page, whose title is the page's.
 * @property {string} title
 * @property {string[]} names The title in other languages and in kana.
 * @property {string[]} rules The titles of its calculators.
 * @property {string} text
 *
 * @typedef {{url: string, book: string, states_rules: boolean, sections: Section[]}} Page
 * @typedef {{titles: string[], rules: string[], text: string, context: string}} Folded
 * @typedef {{page: Page, section: Section, folded: Folded}} Entry
 */

const SEPARATORS = /[\s,、。・:"“”()[\]「」『』〈〉《》【】<>]+/;
const LETTER = /.[\p{M}\uff9e\uff9f]*/gsu;
const SNIPPET = { before: 24, length: 130 };

/** The same text whatever its width, case or kana. @param {string} text */
function fold(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60))
    .replace(/[‐‑–−]/g, "-")
    .replaceAll("’", "'");
}

/** The distinct words of a query, folded. @param {string} query */
export function wordsOf(query) {
  return [...new Set(fold(query).split(SEPARATORS))].filter(Boolean);
}

/** @param {Page[]} pages @returns {Entry[]} */
export function prepare(pages) {
  return pages.flatMap((page) =>
    page.sections.map((section) => ({
      page,
      section,
      folded: {
        titles: [section.title, ...section.names].map(fold),
        rules: section.rules.map(fold),
        text: fold(section.text),
        context: fold(`${page.book} ${page.sections[0]?.title}`),
      },
    })),
  );
}

/** How often a word occurs, an occurrence inside a Latin word counting little. @param {string} text @param {string} word */
function occurrences(text, word) {
  const latin = /^[a-z]/.test(word);
  let count = 0;
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + word.length)) {
    count += latin && /[a-z]/.test(text.charAt(at - 1)) ? 0.1 : 1;
  }
  return count;
}

/** From 0 to 1: how much of the query the best name holds, and how little else. @param {string[]} names @param {string[]} words */
function likeness(names, words) {
  const scores = names.map((name) => {
    const held = words.reduce((sum, word) => sum + Math.min(1, occurrences(name, word)) * word.length, 0);
    return held && (held / words.join("").length) ** 2 * (0.5 + (0.5 * held) / name.split(SEPARATORS).join("").length);
  });
  return Math.max(0, ...scores);
}

/** A heading outweighs a calculator, which outweighs mentions; a rule outweighs what repeats it. @param {Entry} entry @param {string[]} words */
function score({ page, folded }, words) {
  const own = [...folded.titles, ...folded.rules, folded.text];
  const found = words.filter((word) => own.some((text) => text.includes(word)));
  if (!found.length || !words.every((word) => found.includes(word) || folded.context.includes(word))) return 0;
  const mentions = words.reduce((sum, word) => sum + occurrences(folded.text, word), 0) / words.length;
  const phrase = words.length > 1 && folded.text.includes(words.join(" ")) ? 10 : 0;
  const total =
    100 * likeness(folded.titles, words) +
    20 * likeness(folded.rules, words) +
    5 * likeness([folded.context], words) +
    (20 * mentions) / (mentions + 2) +
    phrase;
  return page.states_rules ? total : total / 5;
}

/** The sections that hold every word, best first. @param {Entry[]} entries @param {string[]} words */
export function search(entries, words) {
  return entries
    .map((entry) => ({ entry, score: score(entry, words) }))
    .filter((hit) => hit.score > 0)
    .sort((a, b) => b.score - a.score)
    .map((hit) => hit.entry);
}

/** Cut a text so that the pieces at odd positions are the matches, as written. @param {string} text @param {string[]} words */
export function cut(text, words) {
  const letters = (text.match(LETTER) ?? []).map((written) => ({ written, folded: fold(written) }));
  const folded = letters.map((letter) => letter.folded).join("");
  const matched = new Uint8Array(folded.length);
  for (const word of words) {
    for (let at = folded.indexOf(word); at >= 0; at = folded.indexOf(word, at + 1)) {
      matched.fill(1, at, at + word.length);
    }
  }
  const pieces = [""];
  let at = 0;
  for (const letter of letters) {
    if (matched[at] === pieces.length % 2) pieces.push("");
    pieces[pieces.length - 1] += letter.written;
    at += letter.folded.length;
  }
  return pieces;
}

/** The passage around the first match. If only another name for the section matches, that name leads. @param {Entry} entry @param {string[]} words */
export function snippet({ section, folded }, words) {
  const holds = (/** @type {string} */ text) => words.some((word) => fold(text).includes(word));
  const inText = holds(folded.text);
  const name = inText || holds(section.title) ? undefined : [...section.names, ...section.rules].find(holds);
  const first = inText ? (cut(section.text, words)[0]?.length ?? 0) : 0;
  const start = first < 2 * SNIPPET.before ? 0 : first - SNIPPET.before;
  const end = start + SNIPPET.length;
  let passage = section.text.slice(start, end);
  if (start > 0) passage = `…${passage.replace(/^[a-z]{0,20} /i, "")}`;
  if (end < section.text.length) passage = `${passage.replace(/ [a-z]{0,20}$/i, "")}…`;
  return [name, passage].filter(Boolean).join(" — ");
}
