// Python's memory as it is once every book is imported, and the files that go with it, as one entry in the Cache API.
// It is about 18 MB. Another has the WebAssembly, unpacked.
// Snapshots are Pyodide's private API, so run tests/browser/test_start.py when its version changes.

import { address } from "./downloads.js";
import { launch } from "./launch.js";
import { asWasm } from "./packing.js";

/** @typedef {Record<string, Uint8Array>} Parts The `memory`, and each file by its path. */

/** The service worker's own cache, from which a new build drops whatever it does not list. */
const CACHE = `rulebook:${address("../../")}`;
const PLACE = address("snapshot");
/** Fetched through the service worker, as Chromium keeps the code that it compiles only of such a response. */
const WASM = address(RUNTIME.pyodide.wasm.replace(/\.bin$/, ""));
// This script's name follows the whole runtime's content. The memory also records whether the browser had wasm-gc.
const KEY = `${PLACE}?${new URLSearchParams({
  build: import.meta.url.slice(address("./").length),
  browser: `${navigator.userAgent} ${launch.touchPoints}`,
})}`;
/** Memory is stored in blocks of this many bytes, without those that are all zero. */
const BLOCK = 4096;

/** @param {number} length */
const padded = (length) => Math.ceil(length / BLOCK) * BLOCK;

/**
 * Pyodide would restore damaged memory and give wrong answers from it. SHA-256 costs several times as much as this.
 * @param {ArrayBuffer} buffer
 */
function checksum(buffer) {
  const words = new Int32Array(buffer);
  let sum = 0;
  for (let at = 0; at < words.length; at++) sum = (((sum << 5) | (sum >>> 27)) + words[at]) | 0;
  return sum;
}

/**
 * Room for parts of these sizes, one after another.
 * @param {Record<string, number>} sizes
 */
function layOut(sizes) {
  const whole = new Uint8Array(Object.values(sizes).reduce((sum, size) => sum + padded(size), 0));
  /** @type {Parts} */
  const parts = {};
  let at = 0;
  for (const [name, size] of Object.entries(sizes)) {
    parts[name] = whole.subarray(at, at + size);
    at += padded(size);
  }
  return { whole, parts };
}

/**
 * The start and end of each run of blocks that hold anything.
 * @param {Uint8Array} whole
 */
function runsIn(whole) {
  /** @type {[number, number][]} */
  const runs = [];
  for (let at = 0; at < whole.length; at += BLOCK) {
    if (!new Int32Array(whole.buffer, at, BLOCK / 4).some(Boolean)) continue;
    const last = runs.at(-1);
    if (last?.[1] === at) last[1] += BLOCK;
    else runs.push([at, at + BLOCK]);
  }
  return runs;
}

export const exists = async () => (await caches.match(KEY, { cacheName: CACHE })) !== undefined;

/** Removes the snapshot of any build. */
export const discard = async () => (await caches.open(CACHE)).delete(PLACE, { ignoreSearch: true });

/**
 * @param {Parts} given
 * @param {BodyInit} wasm
 */
export async function store(given, wasm) {
  const sizes = Object.fromEntries(Object.entries(given).map(([name, { length }]) => [name, length]));
  const { whole, parts } = layOut(sizes);
  for (const name in given) parts[name].set(given[name]);
  const runs = runsIn(whole);
  let length = 0;
  for (const [start, end] of runs) {
    whole.copyWithin(length, start, end);
    length += end - start;
  }
  const body = whole.buffer.slice(0, length);
  const contents = encodeURIComponent(JSON.stringify({ sizes, runs, sum: checksum(body) }));
  await discard();
  const cache = await caches.open(CACHE);
  await cache.put(WASM, asWasm(wasm));
  await cache.put(KEY, new Response(body, { headers: { contents } }));
}

/**
 * This build's snapshot, if there is one. Its `parts` are blank until `filled` settles, and stay so if that rejects.
 */
export async function open() {
  const response = await caches.match(KEY, { cacheName: CACHE });
  if (!response) return undefined;
  const { sizes, runs, sum } = JSON.parse(decodeURIComponent(response.headers.get("contents") ?? ""));
  const { whole, parts } = layOut(sizes);
  const wasm = WebAssembly.compileStreaming(fetch(WASM));
  // By way of a blob, which Chromium reads in two thirds of the time.
  const read = response.blob().then((blob) => blob.arrayBuffer());
  const filled = read.then((body) => {
    if (checksum(body) !== sum) throw new Error("the snapshot is damaged");
    let at = 0;
    for (const [start, end] of runs) {
      whole.set(new Uint8Array(body, at, end - start), start);
      at += end - start;
    }
  });
  return { wasm, parts, filled };
}
