// Facts about the site.

export const root = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
export const lang = document.documentElement.lang === "ja" ? "ja" : "en";

/** The id of the book that this page is in, if any. */
export const openBook = () => document.querySelector("article[data-book]")?.getAttribute("data-book");

/**
 * The words in the page's language.
 * @param {string} en
 * @param {string} ja
 */
export const say = (en, ja) => (lang === "ja" ? ja : en);
