// Puts a reply's HTML on the page.

import morphdom from "morphdom";
import { touchedIn } from "./controls.js";

/**
 * Changes only what differs, so that focus, the caret, a half-composed word and open folds all stay.
 * @param {Element} element
 * @param {string | Element} html
 */
export function morph(element, html) {
  const touched = touchedIn(element);
  morphdom(element, html, {
    onBeforeElUpdated(from, to) {
      // Odds arrive in replies of their own.
      if (from !== element && from.matches("[data-odds]")) return false;
      if (to.hasAttribute("data-same")) return false;
      if (from.isEqualNode(to) && !touched.some((control) => from.contains(control))) return false;
      if (from instanceof HTMLDetailsElement && from.open) to.toggleAttribute("open", true);
      if (from.matches(".rc-body[tabindex]")) to.tabIndex = -1;
      return true;
    },
  });
}
