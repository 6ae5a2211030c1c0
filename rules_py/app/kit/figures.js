// Figures that follow the table's settings, in words that are not part of a page's prose.

/**
 * Leaves a blank for each, to show until Python has given the table's own.
 * @param {string} marked
 */
export const withoutFigures = (marked) => marked.replace(/\[[^\][]*\]\(setting:[^)]*\)/g, "…");
