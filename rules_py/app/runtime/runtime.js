// The page's line to Python: one worker, which outlives navigation and is replaced when it fails.

import { openBook } from "../kit/site.js";
import { read, readAll } from "../storage/storage.js";

/**
 * @typedef {"file" | "missing" | "damaged" | "stalled" | "crashed" | "runaway"} Fault
 * @typedef {import("./messages.js").Request} Request
 * @typedef {import("./messages.js").Reply & {items: Map<string, string>}} Reply With the items that Python had.
 * @typedef {{request: Request, resolve: (reply: any) => void, reject: (error: Error) => void}} Call
 */

/**
 * @typedef {object} Report
 * @property {true} [ready]
 * @property {boolean} [restored] Whether Python started from a snapshot.
 * @property {true} [downloading]
 * @property {true} [needsStock] This call needs a part of Pyodide that the build has trimmed away.
 * @property {string} [reply]
 * @property {Fault} [refused] Why this one call has no reply. The worker goes on.
 * @property {Fault} [fault]
 * @property {string} [detail]
 */

const CALL_SECONDS = 8;
const SILENCE_SECONDS = 20;

/**
 * Fires "ready" when Python has started, and after a retry: the time for every element to ask again.
 * A silent restart after one bad call does not fire it, as that would only repeat the call.
 * Fires "status" whenever `status` may have changed, and "call" as each request goes to Python.
 */
export const runtime = new EventTarget();

export const status = {
  /** @type {"starting" | "ready" | "failed"} */
  phase: "starting",
  /** Whether some call is waiting for Python to start. */
  waiting: false,
  /** @type {Fault | undefined} What the reader should be told. */
  fault: undefined,
  restored: false,
};

const script = /** @type {HTMLScriptElement} */ (document.currentScript).src;
const workerUrl = new URL(WORKER, script);
/** @type {Call[]} While Python is ready, it is working on the first. */
const calls = [];
/** @type {Worker | undefined} */
let worker;
/** @type {Map<string, string>} The stored items as this worker was last told of them. */
let mirror = new Map();
/** @type {ReturnType<typeof setInterval> | undefined} */
let watchdog;
/** @type {Fault | undefined} Why Python could not start. */
let cause;
let needsStock = false;

/**
 * Python's reply to a request. Calls wait until it is ready and are answered in order.
 * Rejects if the runtime cannot start, or if this call crashes it or runs away; the reader has then been told.
 * @param {Request} request
 */
export async function ask(request) {
  let reply = await line.call(request);
  while (reply.again) reply = await line.call(request);
  return reply;
}

/** The way to Python. A cell's frame has another, to the Python that drew it. */
export const line = { call };

/**
 * Whether all that a reply read or writes is still as Python had it. Another tab or element may have got in first.
 * @param {Reply} reply
 */
export const isCurrent = ({ read: names, writes, items }) =>
  [...names, ...Object.keys(writes)].every((name) => read(name) === (items.get(name) ?? null));

/**
 * @param {Request} request
 * @returns {Promise<Reply>}
 */
function call(request) {
  return new Promise((resolve, reject) => {
    // Instant navigation can bring in a page of another build, which this Python must not answer.
    if (!script.endsWith(document.querySelector("[data-script]")?.getAttribute("data-script") ?? "")) {
      location.reload();
      return;
    }
    if (status.phase === "failed") {
      update({ fault: cause });
      reject(new Error(cause));
      return;
    }
    calls.push({ request, resolve, reject });
    if (status.phase === "starting") update({ waiting: true });
    else if (calls.length === 1) sendNext();
  });
}

/** Starts Python, or tries again after a fault. */
export async function start() {
  if (status.phase === "ready") {
    update({ fault: undefined });
    runtime.dispatchEvent(new Event("ready"));
    return;
  }
  if (location.protocol === "file:") {
    fail("file");
    return;
  }
  const failure = cause;
  cause = undefined;
  update({ phase: "starting", waiting: status.waiting || status.fault !== undefined, fault: undefined });
  // A file that was cut short may have been cached that way. For the worker's own, browsers do not say if it was.
  if (failure) {
    within(SILENCE_SECONDS, () => update({ fault: "stalled" }));
    await fetch(workerUrl, { cache: "reload" })
      .then((response) => response.blob())
      .catch(console.warn);
  }
  spawn({ afresh: failure === "damaged", announce: true });
}

/**
 * The page starts its first worker itself (main.html), in the same way.
 * @param {import("./worker/launch.js").Launch["mode"]} [mode]
 */
export function newWorker(mode) {
  const name = JSON.stringify({
    mode,
    stock: needsStock && mode !== "snapshot",
    book: openBook(),
    touchPoints: navigator.maxTouchPoints,
  });
  return new Worker(workerUrl, { type: "module", name });
}

/** Takes down the notice of a fault. */
export function dismiss() {
  update({ fault: undefined });
}

/** @param {Partial<typeof status>} change */
function update(change) {
  Object.assign(status, change);
  runtime.dispatchEvent(new Event("status"));
}

/**
 * Replaces the deadline. It counts ticks, not the clock, so that a phone put to sleep is not taken for a hang.
 * @param {number} seconds
 * @param {() => void} otherwise
 */
function within(seconds, otherwise) {
  clearInterval(watchdog);
  let left = seconds;
  watchdog = setInterval(() => --left === 0 && otherwise(), 1000);
}

function stop() {
  clearInterval(watchdog);
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
}

/** @param {{afresh?: boolean, announce?: boolean}} options */
function spawn({ afresh = false, announce = false }) {
  stop();
  // A stalled start is reported but left running: the connection may yet come back.
  const onSilence = () => (status.phase === "ready" ? fail("stalled") : update({ fault: "stalled" }));
  const unstalled = () => (status.fault === "stalled" ? undefined : status.fault);
  within(SILENCE_SECONDS, onSilence);
  let heard = false;
  mirror = new Map();
  const early = self.earlyWorker;
  self.earlyWorker = null;
  worker = early?.worker ?? newWorker(afresh ? "afresh" : undefined);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(heard ? "crashed" : "missing", event.message);
  };
  worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
    heard = true;
    if (data.reply !== undefined) {
      const [answered, items] = [calls.shift(), mirror];
      sendNext();
      answered?.resolve({ ...JSON.parse(data.reply), items });
    } else if (data.refused) {
      console.error(data.detail);
      calls.shift()?.reject(new Error(data.refused));
      update({ fault: data.refused });
      sendNext();
    } else if (data.needsStock) {
      needsStock = true;
      update({ phase: "starting", waiting: true });
      spawn({});
    } else if (data.fault) {
      fail(data.fault, data.detail);
    } else if (data.ready) {
      update({ phase: "ready", waiting: false, fault: unstalled(), restored: data.restored });
      sendNext();
      if (announce) runtime.dispatchEvent(new Event("ready"));
    } else if (status.phase !== "ready" || calls.length > 0) {
      // A book may still be arriving when Python is ready. Only a call that waits for it has a deadline.
      within(SILENCE_SECONDS, onSilence);
      update({ fault: unstalled() });
    }
  };
  for (const event of early?.heard ?? []) worker.dispatchEvent(event);
}

function sendNext() {
  clearInterval(watchdog);
  if (calls.length === 0) return;
  within(CALL_SECONDS, () => fail("runaway"));
  const items = readAll();
  /** @type {Record<string, string | null>} */
  const changes = {};
  for (const name of mirror.keys()) if (!items.has(name)) changes[name] = null;
  for (const [name, text] of items) if (mirror.get(name) !== text) changes[name] = text;
  mirror = items;
  worker?.postMessage(JSON.stringify({ ...calls[0].request, changes, millis: Date.now() }));
  runtime.dispatchEvent(new Event("call"));
}

/**
 * @param {Fault} fault
 * @param {string} [detail]
 */
function fail(fault, detail) {
  if (detail) console.error(detail);
  stop();
  if (status.phase === "ready" && (fault === "crashed" || fault === "runaway")) {
    calls.shift()?.reject(new Error(fault));
    update({ phase: "starting", fault });
    spawn({});
  } else {
    cause = fault;
    update({ phase: "failed", waiting: false, fault: calls.length > 0 || status.waiting ? fault : undefined });
    for (const waiting of calls.splice(0)) waiting.reject(new Error(fault));
  }
}

addEventListener("online", () => (status.phase === "failed" || status.fault === "missing") && start());
