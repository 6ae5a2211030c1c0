// Written into the page just after a play screen, since the first paint does not wait for the site's script.

import { showOwn } from "./cached-screen.js";

for (const screen of document.querySelectorAll("rule-play:not(:defined)")) showOwn(/** @type {HTMLElement} */ (screen));
