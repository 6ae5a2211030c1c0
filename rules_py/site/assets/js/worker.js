// Runs Python. Only JSON strings cross to it, so no proxy is ever left to leak.

import { loadPyodide } from "pyodide";

/** @typedef {import("./lib/runtime.js").Fault} Fault */

const STDLIB = "/lib/stdlib.zip";
const RULES = "/lib/rules.zip";
const FULL_STDLIB = "/lib/full-stdlib.zip";
/** Whether the files come from the service worker's cache, not from the network. */
const KEPT = self.name === "kept";

/** @param {import("./lib/runtime.js").Report} report */
const tell = (report) => postMessage(report);
/** @param {string} name */
const address = (name) => new URL(name, import.meta.url).href;

/**
 * A handler that reports an error at once and then waits for the page to end this worker.
 * Pyodide would swallow a rejection and hang.
 * @param {Fault} fault
 * @returns {(error: unknown) => Promise<never>}
 */
const failAs = (fault) => (error) => {
  tell({ fault, detail: String(error) });
  return new Promise(() => {});
};

/**
 * Checks a download, and tells the page for as long as its bytes keep arriving.
 * @param {Response | PromiseLike<Response>} request
 */
async function watch(request) {
  const response = await Promise.resolve(request).catch(failAs("missing"));
  if (!response.ok) await failAs("missing")(`${response.status} ${response.url}`);
  // Copying the bytes just to see them arrive would be wasted.
  if (KEPT) return response;
  let told = 0;
  const write = () => {
    if (performance.now() - told < 500) return;
    told = performance.now();
    tell({ downloading: true });
  };
  response.clone().body?.pipeTo(new WritableStream({ write })).catch(failAs("damaged"));
  return response;
}

/** @param {string} name */
async function archive(name) {
  const { body } = await watch(fetch(address(name)));
  const zip = new Response(body?.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await zip.arrayBuffer().catch(failAs("damaged")));
}

// loadPyodide() never settles when its WebAssembly is missing or cut short, so that download is watched from here.
const instantiate = WebAssembly.instantiateStreaming;
let onWasmArrived = () => {};
/** @type {Promise<void>} */
const wasmArrived = new Promise((resolve) => {
  onWasmArrived = resolve;
});
WebAssembly.instantiateStreaming = async (request, imports) => {
  const type = "application/wasm";
  let response = await watch(request);
  if (response.headers.get("Content-Type") !== type) {
    response = new Response(response.body, { headers: { "Content-Type": type } });
  }
  const made = await instantiate(response, imports).catch((error) =>
    failAs(error instanceof RangeError ? "crashed" : "damaged")(error),
  );
  onWasmArrived();
  return made;
};

/**
 * Fetches the unpruned standard library in the middle of an import, which cannot wait for a promise.
 * @param {import("pyodide").PyodideAPI} pyodide
 */
function downloadFullStdlib(pyodide) {
  tell({ downloading: true });
  const request = new XMLHttpRequest();
  request.open("GET", address(`${RUNTIME.pyodide}python_stdlib.zip`), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
    if (request.status !== 200) throw new Error(`${request.status} ${request.responseURL}`);
  } catch (error) {
    failAs("missing")(error);
    throw error;
  }
  pyodide.FS.writeFile(FULL_STDLIB, new Uint8Array(request.response));
  return FULL_STDLIB;
}

async function main() {
  const glue = `${RUNTIME.pyodide}pyodide.asm.js`;
  if (self.name === "afresh") {
    const files = [glue, `${RUNTIME.pyodide}pyodide.asm.wasm`, RUNTIME.stdlib, RUNTIME.rules];
    const replaceCached = async (/** @type {string} */ name) =>
      (await watch(fetch(address(name), { cache: "reload" }))).blob();
    await Promise.all(files.map(replaceCached)).catch(failAs("damaged"));
  }
  // The three downloads that Python starts from go together. The rules follow, while it is busy starting.
  const stdlib = archive(RUNTIME.stdlib);
  const rules = Promise.all(KEPT ? [] : [stdlib, wasmArrived]).then(() => archive(RUNTIME.rules));
  const glued = import(address(glue)).catch((error) =>
    failAs(error instanceof SyntaxError ? "damaged" : "missing")(error),
  );
  const pyodide = await loadPyodide({
    indexURL: address(RUNTIME.pyodide),
    lockFileContents: RUNTIME.lock,
    stdLibURL: "data:,",
    env: { PYTHONPATH: `${STDLIB}:${RULES}` },
    fsInit: async (fs) => {
      fs.mkdirTree("/lib");
      fs.writeFile(STDLIB, await stdlib);
    },
  }).catch((error) => glued.then(() => Promise.reject(error)));

  pyodide.FS.writeFile(RULES, await rules);
  // Python has noted that there was no such archive.
  pyodide.pyimport("sys").path_importer_cache.clear();
  const { boot } = pyodide.pyimport("rules_py.site.worker.boot");
  const handle = boot(JSON.stringify(RUNTIME.books), STDLIB, () => downloadFullStdlib(pyodide));
  self.onmessage = ({ data }) => {
    try {
      tell({ reply: handle(data) });
    } catch (error) {
      failAs("crashed")(error);
    }
  };
  tell({ ready: true });
}

self.onunhandledrejection = ({ reason }) => failAs("crashed")(reason);
main().catch(failAs("crashed"));
