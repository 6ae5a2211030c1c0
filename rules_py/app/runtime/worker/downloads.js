// The worker's downloads. Each failure has a name that the page can explain.

import { launch } from "./launch.js";
import { asWasm, stockWasm, unpacked, unpacking } from "./packing.js";

/** @typedef {import("../runtime.js").Fault} Fault */

/** Whether the files come from the service worker's cache, not from the network. */
export const KEPT = launch.mode === "kept" || launch.mode === "snapshot";

/** @param {import("../runtime.js").Report} report */
export const tell = (report) => postMessage(report);
/** @param {string} name */
export const address = (name) => new URL(name, import.meta.url).href;

export class Failure extends Error {
  /**
   * @param {Fault} fault
   * @param {unknown} cause
   */
  constructor(fault, cause) {
    super(String(cause));
    this.fault = fault;
  }
}

/**
 * @param {Fault} fault
 * @returns {(error: unknown) => never}
 */
const throwAs = (fault) => (error) => {
  throw new Failure(fault, error);
};

/**
 * Reports an error at once and then waits for the page to end this worker. Pyodide would swallow a rejection and hang.
 * @param {unknown} error
 * @returns {Promise<never>}
 */
export function halt(error) {
  tell({ fault: error instanceof Failure ? error.fault : "crashed", detail: String(error) });
  return new Promise(() => {});
}

/**
 * Checks a download, and tells the page for as long as its bytes keep arriving.
 * @param {Response | PromiseLike<Response>} request
 * @param {(bytes: number) => void} [progress] Told how many have, unless the file was kept.
 */
async function watch(request, progress) {
  const response = await Promise.resolve(request).catch(throwAs("missing"));
  if (!response.ok) throw new Failure("missing", `${response.status} ${response.url}`);
  // Copying the bytes just to see them arrive would be wasted.
  if (KEPT) return response;
  let [told, bytes] = [0, 0];
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    bytes += chunk.length;
    progress?.(bytes);
    if (performance.now() - told < 500) return;
    told = performance.now();
    tell({ downloading: true });
  };
  // Whoever reads the response itself meets the same error.
  response
    .clone()
    .body?.pipeTo(new WritableStream({ write }))
    .catch(() => {});
  return response;
}

/**
 * @param {string} name
 * @param {RequestCache} [cache]
 */
const whole = async (name, cache) => (await watch(fetch(address(name), { cache }))).blob().catch(throwAs("damaged"));

/**
 * @param {string} name
 * @param {RequestCache} [cache]
 */
export const archive = async (name, cache) => unpacked(await whole(name, cache)).catch(throwAs("damaged"));

/**
 * Replaces what the browser has cached of a file, which may have been cut short.
 * @param {string} name
 */
export const refresh = (name) => whole(name, "reload");

/** @param {string} name */
export const script = (name) =>
  import(address(name)).catch((error) => throwAs(error instanceof SyntaxError ? "damaged" : "missing")(error));

/**
 * Fetches a file in the middle of an import, which cannot wait for a promise.
 * @param {string} name
 */
export function atOnce(name) {
  tell({ downloading: true });
  const request = new XMLHttpRequest();
  request.open("GET", address(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    if (request.status !== 200) throw new Error(`${request.status} ${request.responseURL}`);
  } catch (error) {
    halt(new Failure("missing", error));
    throw error;
  }
  return new Uint8Array(request.response);
}

// The next request goes out this far into the WebAssembly, so that the link does not stand idle for a round trip.
const NEARLY = 0.95;
/** @type {(bytes: number) => void} */
let onWasm;
/** @type {Promise<void>} */
export const wasmNearlyHere = new Promise((resolve) => {
  onWasm = (bytes) => bytes > NEARLY * RUNTIME.pyodide.wasmBytes && resolve();
});

/** The WebAssembly, unpacked and compiled as it arrives. */
export async function wasm() {
  const { wasm: name, stockExports, exportsAt } = RUNTIME.pyodide;
  const response = await watch(fetch(address(name)), onWasm);
  const source = launch.stock
    ? stockWasm([await response.blob().catch(throwAs("damaged")), await whole(stockExports)], exportsAt)
    : asWasm(unpacking(response));
  return WebAssembly.compileStreaming(source).catch(throwAs("damaged"));
}
