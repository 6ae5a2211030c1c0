// The lab's script, which load.js fetches when a reader first wants to see or run some Python.

import "./cell.js";
import "./lab.js";
import "./source.js";
import { make } from "../../kit/dom.js";

document.body.append(make("style", "", LAB.style));
