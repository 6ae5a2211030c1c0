// The page's script. The build adds every file in elements/ after this one.

import { start } from "./lib/runtime.js";
import "./lib/offsets.js";
import "./lib/sign.js";
import "./lib/status.js";
import "./lib/taps.js";

start();
