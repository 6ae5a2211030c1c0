// Keeps a likeness of each of the book's play screens, in each language, wherever in the book its saves are changed.

import { whenShown } from "../kit/pages.js";
import { ask, runtime, status } from "../runtime/runtime.js";
import { shelve } from "../runtime/shelf.js";
import { snapshot, storage } from "../storage/storage.js";
import { hasSave, isPlayedFrom, keepLikeness, likenessOf } from "./cached-screen.js";

// Drawing is no part of answering a tap. This is shorter than the lull that a snapshot waits for, which it would break.
const QUIET_MILLISECONDS = 1000;

/** @type {Map<string, import("./cached-screen.js").Screen>} Those that may be out of date. */
const due = new Map();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @param {import("./cached-screen.js").Screen} spec */
async function draw(spec) {
  const items = snapshot(spec.book, isPlayedFrom);
  if (!hasSave(items) || likenessOf(spec, items)) return;
  /** @param {string[] | undefined} ids */
  const drawn = (ids) => ask({ op: "likeness", spec, ...shelve(spec.book, items, ids), millis: Date.now() });
  let reply = await drawn([]);
  if (reply.again) reply = await drawn(undefined);
  if (reply.html) keepLikeness(spec, items, reply);
}

async function drawAll() {
  for (const [key, spec] of due) {
    if (status.phase !== "ready") return;
    due.delete(key);
    await draw(spec).catch(console.warn);
  }
}

function wait() {
  clearTimeout(timer);
  if (due.size > 0) timer = setTimeout(drawAll, QUIET_MILLISECONDS);
}

function doubt() {
  const article = /** @type {HTMLElement | null} */ (document.querySelector("article[data-screens]"));
  for (const spec of JSON.parse(article?.dataset.screens ?? "[]")) due.set(JSON.stringify(spec), spec);
  wait();
}

whenShown(doubt);
runtime.addEventListener("ready", doubt);
runtime.addEventListener("call", wait);
storage.addEventListener("change", (event) => {
  const { keys, elsewhere } = /** @type {CustomEvent} */ (event).detail;
  if (!elsewhere && keys.some(isPlayedFrom)) doubt();
});
// A phone may soon put a hidden tab to sleep.
document.addEventListener("visibilitychange", () => document.hidden && drawAll());
