/** The order of a query's hits, once each has been scored by itself. */

/** @typedef {import("./finder.js").Hit} Hit */

/** How much of a repeat's or a story's share a rule needs to come before it. A story has many of a player's words by chance. */
const YIELDS_TO = new Map([
  ["repeat", 0.9],
  ["story", 0.5],
]);
/** What is left of a score for each better section of the same page. */
const SAME_PAGE = 0.7;

/** @param {Hit} a @param {Hit} b */
const bestFirst = (a, b) => b.score - a.score;

/** The book being read first, a rule before what repeats it, and other pages before more of one. @param {Hit[]} hits @param {string} book */
export function ordered(hits, book) {
  hits.sort(bestFirst);
  /** @type {Map<Hit, number>} */
  const standing = new Map();
  const shareOf = (/** @type {Hit} */ hit) => standing.get(hit) ?? hit.share;
  for (const hit of hits) {
    const enough = YIELDS_TO.get(hit.page.kind);
    if (!enough || !hit.section.anchor) continue;
    const rule = hits.find(
      ({ page, share }) => page.book === hit.page.book && page.kind === "rules" && share > enough * hit.share,
    );
    if (!rule) continue;
    hit.score = Math.min(hit.score, 0.6 * rule.score);
    // The book being read comes first by its share, which must not lift the repeat alone.
    standing.set(rule, Math.max(shareOf(rule), hit.share));
  }
  const [best] = hits.sort(bestFirst);
  if (!best) return [];
  const isHere = (/** @type {Hit} */ hit) => book && hit.page.book === book && shareOf(hit) > 0.8 * best.share;
  const here = hits.find(isHere)?.score ?? 0;
  const first = new Set(hits.filter((hit) => isHere(hit) && hit.score > here / 4));
  const kept = hits.filter((hit) => first.has(hit) || hit.score > best.score / 10);
  /** @type {Map<Hit["page"], number>} */
  const left = new Map();
  for (const hit of kept) {
    const part = left.get(hit.page) ?? 1;
    hit.score *= part;
    left.set(hit.page, part * SAME_PAGE);
  }
  return kept.sort((a, b) => Number(first.has(b)) - Number(first.has(a)) || bestFirst(a, b));
}
