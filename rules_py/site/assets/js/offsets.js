// Instant navigation notes the scroll offset in the history's current entry a tenth of a second after scrolling ends.
// After a quick link or Back that entry is already the next page's, which would then open at this page's offset.

import { whenShown } from "../../../app/kit/pages.js";

let shown = location.pathname;
whenShown(() => {
  shown = location.pathname;
});

const replace = history.replaceState.bind(history);
history.replaceState = (state, unused, url) => {
  if (location.pathname === shown) replace(state, unused, url);
};
