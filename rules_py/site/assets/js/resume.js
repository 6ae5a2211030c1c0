// Notes where the reader is. An installed site starts at `#resume`, from which main.html goes on to that place.

import { whenShown } from "../../../app/kit/pages.js";
import { root } from "../../../app/kit/site.js";
import { note } from "../../../app/storage/notes.js";
import { headingReached } from "./place.js";

/** @param {string} heading Never the address's own fragment, which may be a link that would be opened again. */
function remember(heading) {
  if (location.hash === "#resume") return;
  const page = location.pathname.slice(root.pathname.length);
  note(`rulebook-place:${root.pathname}`, { page: heading ? `${page}#${heading}` : page });
}

// A phone may end a hidden app without another word.
document.addEventListener("visibilitychange", () => remember(headingReached()));
addEventListener("pagehide", () => document.hidden || remember(headingReached()));
whenShown(() => remember(""));
if (!document.hidden) remember("");
