// Text as a search compares it, whichever way it was typed.

/** @param {string} text */
export const inHiragana = (text) => text.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/** @param {string} text In one width, case and kana. */
export const fold = (text) => inHiragana(text.normalize("NFKC").toLowerCase());
