// Undoes what the build did to Python's files. The lab's sandbox uses this too, so it must fetch nothing.

import { XzReadableStream } from "xz-decompress";

/**
 * Only one file is unpacked at a time, so one that is still arriving holds up the next.
 * @param {Response} packed
 */
export const unpacking = ({ body }) => new XzReadableStream(body ?? new Blob().stream());

/** @param {BodyInit} packed */
export const unpacked = async (packed) =>
  new Uint8Array(await new Response(unpacking(new Response(packed))).arrayBuffer());

/** @param {BodyInit} body */
export const asWasm = (body) => new Response(body, { headers: { "Content-Type": "application/wasm" } });

/**
 * Stock Pyodide's WebAssembly, which differs from ours only in its exports.
 * @param {BodyInit[]} packed Ours, and stock's exports.
 * @param {[start: number, end: number]} place Where ours has its own.
 */
export async function stockWasm(packed, [start, end]) {
  const [ours, exports] = await Promise.all(packed.map(unpacked));
  return asWasm(new Blob([ours.subarray(0, start), exports, ours.subarray(end)]));
}
