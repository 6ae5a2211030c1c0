// The page's script. The build adds every file in elements/ after this one.

import { start } from "./lib/runtime.js";
import "./lib/offsets.js";
import "./lib/sign.js";
import "./lib/status.js";
import "./lib/taps.js";

// After first paint, so that the download never holds up reading. A tab opened in the background paints nothing.
if (document.hidden || performance.getEntriesByType("paint").length > 0) start();
else requestAnimationFrame(() => setTimeout(start));
