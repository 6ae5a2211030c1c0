// Instant navigation notes the scroll offset in the history's current entry a tenth of a second after scrolling ends.
// After a quick link or Back that entry is already the next page's, which would then open at this page's offset.
// So it is after the first link within a page, for which the page is fetched anew: the link would then go nowhere.

import { whenShown } from "../../../app/kit/pages.js";

let shown = location.pathname;
whenShown(() => {
  shown = location.pathname;
});

let scrolledAt = location.hash;
addEventListener("scroll", () => {
  scrolledAt = location.hash;
});

const replace = history.replaceState.bind(history);
history.replaceState = (state, unused, url) => {
  if (location.pathname === shown && (url || location.hash === scrolledAt)) replace(state, unused, url);
  if (url) scrolledAt = location.hash;
};
