// Starts Python before any element asks it a question.

import "./status.js";
import { start } from "./runtime.js";

start();
