// Tells of each page that instant navigation brings in.

/** @type {Set<() => void>} */
const listeners = new Set();

/**
 * Returns the way to stop listening.
 * @param {() => void} listener
 */
export function whenShown(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

// Instant navigation replaces this child of the body, and with it the article.
let article = document.querySelector("article[data-page]");
new MutationObserver(() => {
  if (article?.isConnected) return;
  article = document.querySelector("article[data-page]");
  // One that begins to listen now is waiting for the page after this.
  for (const listener of [...listeners]) if (listeners.has(listener)) listener();
}).observe(document.body, { childList: true });
