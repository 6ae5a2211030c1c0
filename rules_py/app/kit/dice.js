// What calculators and play screens both do with dice on the page.

/**
 * Moves the keyboard to the next die or choice that is awaited, and tells whether there was one.
 * @param {Element} root
 */
export function focusAwaited(root) {
  const next = root.querySelector("[data-awaited] :is(input:placeholder-shown, select, button[data-enter])");
  if (next instanceof HTMLElement) next.focus();
  return next !== null;
}

/** @param {Iterable<Element>} dice */
export function tumble(dice) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const die of dice) die.animate({ rotate: ["-40deg", "8deg", "0deg"], scale: [0.6, 1.08, 1] }, 260);
}
