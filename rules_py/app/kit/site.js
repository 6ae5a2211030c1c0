// Facts about the site.

export const root = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);
export const lang = document.documentElement.lang === "ja" ? "ja" : "en";

/**
 * The words in the page's language.
 * @param {string} en
 * @param {string} ja
 */
export const say = (en, ja) => (lang === "ja" ? ja : en);
