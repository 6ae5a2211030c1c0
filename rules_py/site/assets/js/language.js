/** The language switch already leads to the same page. This adds the place on it, as both languages share their ids. */

import { headingReached } from "./place.js";

/** The fragment that brings a reader back to what is on the screen. */
function place() {
  const target = document.getElementById(location.hash.slice(1)) ?? document.querySelector(":target");
  // A fragment that names no element holds a calculator's or a practice set's state.
  if (location.hash && !target) return location.hash;
  const top = target?.getBoundingClientRect().top ?? -1;
  if (target && top > 0 && top < innerHeight && !target.matches("h1")) return location.hash;
  return headingReached();
}

// Before any way of following or copying the link.
for (const type of ["pointerover", "focusin", "click"]) {
  document.addEventListener(
    type,
    ({ target }) => {
      if (!(target instanceof HTMLAnchorElement && target.matches(".rb-language"))) return;
      target.search = location.search;
      target.hash = place();
    },
    { capture: true },
  );
}
