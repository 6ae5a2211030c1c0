// Python's memory as it is once every book is imported, and the files that go with it, as one entry in the Cache API.

import { address } from "./downloads.js";
import { launch } from "./launch.js";

/** @typedef {Record<string, Uint8Array>} Parts The `memory`, and each file by its path. */

/** The service worker's own cache, from which a new build drops whatever it does not list. */
const CACHE = `rulebook:${address("../../")}`;
const PLACE = address("snapshot");
// This script's name follows the whole runtime's content. The memory also records whether the browser had wasm-gc.
const KEY = `${PLACE}?${new URLSearchParams({
  build: import.meta.url.slice(address("./").length),
  browser: `${navigator.userAgent} ${launch.touchPoints}`,
})}`;
const WORD = 4;

/** @param {number} length */
const padded = (length) => Math.ceil(length / WORD) * WORD;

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

export const exists = async () => (await caches.match(KEY, { cacheName: CACHE })) !== undefined;

/** Removes the snapshot of any build. */
export const discard = async () => (await caches.open(CACHE)).delete(PLACE, { ignoreSearch: true });

/** @param {Parts} parts */
export async function store(parts) {
  const sizes = Object.entries(parts).map(([name, { length }]) => /** @type {const} */ ([name, length]));
  const whole = new Uint8Array(sizes.reduce((sum, [, length]) => sum + padded(length), 0));
  let at = 0;
  for (const [name, length] of sizes) {
    whole.set(parts[name], at);
    at += padded(length);
  }
  const contents = encodeURIComponent(JSON.stringify({ sizes, sum: checksum(whole.buffer) }));
  await discard();
  await (await caches.open(CACHE)).put(KEY, new Response(whole, { headers: { contents } }));
}

/**
 * This build's snapshot, if there is one. Rejects if it is damaged.
 * @returns {Promise<Parts | undefined>}
 */
export async function load() {
  const response = await caches.match(KEY, { cacheName: CACHE });
  if (!response) return undefined;
  const { sizes, sum } = JSON.parse(decodeURIComponent(response.headers.get("contents") ?? ""));
  const whole = await response.arrayBuffer();
  if (checksum(whole) !== sum) throw new Error("the snapshot is damaged");
  /** @type {Parts} */
  const parts = {};
  let at = 0;
  for (const [name, length] of sizes) {
    parts[name] = new Uint8Array(whole, at, length);
    at += padded(length);
  }
  return parts;
}
