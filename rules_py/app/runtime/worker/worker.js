// Runs Python. Only JSON strings cross to it, so no proxy is ever left to leak.

// First, because Pyodide looks at the device as it is imported.
import "./launch.js";

import { loadPyodide } from "pyodide";
import * as download from "./downloads.js";
import { launch } from "./launch.js";
import { asWasm } from "./packing.js";
import * as snapshot from "./snapshot.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const { halt, tell } = download;
const GLUE = launch.stock ? RUNTIME.pyodide.stockGlue : RUNTIME.pyodide.glue;
const STDLIB = "/lib/stdlib.zip";
const RULES = "/lib/rules.zip";
const FULL_STDLIB = "/lib/full-stdlib.zip";
const BOOT = "rules_py.app.runtime.boot";
const BY_NAME = ["_dlopen_js", "_emscripten_dlopen_js", "_dlsym_js"];
// Python makes too little garbage ever to start a full collection, and nothing else empties its lists of spare tuples.
const REPLIES_BETWEEN_COLLECTIONS = 200;

/** The books and features that Python has yet to be given, by package. The rest come with the rules. */
const absent = new Map(Object.entries(RUNTIME.archives));
/** @param {string} module */
const pathOf = (module) => `/lib/books/${module}.zip`;

/** @type {Map<string, Promise<Uint8Array>>} */
const downloads = new Map();

/** @param {string} name */
function downloadArchive(name) {
  // A file that was cut short may have been cached that way.
  const pending = downloads.get(name) ?? download.archive(name).catch(() => download.archive(name, "reload"));
  downloads.set(name, pending);
  pending.catch(() => downloads.delete(name));
  return pending;
}

/**
 * @param {Pyodide} pyodide
 * @param {string} module
 */
async function addArchive(pyodide, module) {
  pyodide.FS.writeFile(pathOf(module), await downloadArchive(RUNTIME.archives[module].file), { canOwn: true });
  absent.delete(module);
}

/** C is looking for a library or a symbol by name, which our Pyodide may lack. The page ends this worker, and asks another. */
function needStock() {
  tell({ needsStock: true });
  throw new Error("starting again on stock Pyodide");
}

/**
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {Record<string, Uint8Array | Promise<Uint8Array>>} files
 * @param {Parameters<typeof loadPyodide>[0]} options
 * @returns {Promise<Pyodide>}
 */
function load(wasm, files, options) {
  return new Promise((resolve, reject) => {
    // Its failure is heard below, so that Pyodide is not left to take the next attempt's WebAssembly.
    wasm.catch(() => {});
    // Pyodide has no option for this, and would never settle if it failed.
    WebAssembly.instantiateStreaming = (_, imports = {}) => {
      if (!launch.stock) for (const name of BY_NAME) imports.env[name] = needStock;
      const made = wasm.then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) }));
      made.catch(reject);
      return made;
    };
    const loading = download
      .script(GLUE)
      .catch(halt)
      .then(() =>
        loadPyodide({
          // It is handed every file.
          indexURL: "data:,",
          stdLibURL: "data:,",
          lockFileContents: RUNTIME.lock,
          env: { PYTHONPATH: `${STDLIB}:${RULES}` },
          fsInit: async (fs) => {
            fs.mkdirTree("/lib/books");
            for (const [path, content] of Object.entries(files)) fs.writeFile(path, await content, { canOwn: true });
          },
          ...options,
        }),
      );
    loading.then(resolve, reject);
  });
}

/** @param {Promise<WebAssembly.Module>} wasm */
async function startAnew(wasm) {
  // The downloads take turns, in the order of need, so that Python is busy with one while the next arrives.
  /** @param {Promise<unknown>} earlier */
  const after = (earlier) => (download.KEPT ? Promise.resolve() : earlier);
  const stdlib = after(download.wasmNearlyHere)
    .then(() => download.archive(RUNTIME.stdlib))
    .catch(halt);
  const rules = after(stdlib)
    .then(() => download.archive(RUNTIME.rules))
    .catch(halt);
  const pyodide = await load(wasm, { [STDLIB]: stdlib }, { _makeSnapshot: launch.mode === "snapshot" });
  const book = [...absent.values()].find((it) => it.book === launch.book);
  if (book) downloadArchive(book.file);
  pyodide.FS.writeFile(RULES, await rules, { canOwn: true });
  pyodide.pyimport("sitecustomize").started();
  const paths = Object.fromEntries([...absent.keys()].map((module) => [module, pathOf(module)]));
  pyodide.pyimport(BOOT).boot(JSON.stringify(RUNTIME.books), JSON.stringify(paths));
  return pyodide;
}

/** Python as the snapshot has it, if there is one that works. */
async function restore() {
  try {
    const found = await snapshot.open();
    if (!found) return undefined;
    // The WebAssembly is compiled while the snapshot is read. Pyodide refuses a memory that has stayed blank.
    const filled = found.filled.catch(console.warn);
    const { memory, ...parts } = found.parts;
    const files = Object.entries(parts).map(([path, content]) => [path, filled.then(() => content)]);
    const pyodide = await load(found.wasm, Object.fromEntries(files), { _loadSnapshot: memory });
    absent.clear();
    return pyodide;
  } catch (error) {
    console.warn(error);
    await snapshot.discard().catch(console.warn);
    return undefined;
  }
}

/** This Python answers no request, so nothing of the reader's is in it. Nor may it be handed any JavaScript object. */
async function makeSnapshot() {
  if (await snapshot.exists()) return;
  const wasm = await download.archive(RUNTIME.pyodide.wasm);
  const pyodide = await startAnew(WebAssembly.compileStreaming(asWasm(wasm)));
  const paths = [STDLIB, RULES, ...[...absent.keys()].map(pathOf)];
  for (const module of absent.keys()) await addArchive(pyodide, module);
  pyodide.pyimport(BOOT).prepare_snapshot();
  const files = Object.fromEntries(paths.map((path) => [path, pyodide.FS.readFile(path)]));
  await snapshot.store({ memory: pyodide.makeMemorySnapshot(), ...files }, wasm);
}

async function serve() {
  if (launch.mode === "afresh") {
    const stock = launch.stock ? [RUNTIME.pyodide.stockExports] : [];
    await Promise.all([GLUE, RUNTIME.pyodide.wasm, ...stock, RUNTIME.stdlib, RUNTIME.rules].map(download.refresh));
  }
  // While the snapshot is looked for.
  download.script(GLUE).catch(halt);
  const restored = launch.mode === "kept" ? await restore() : undefined;
  const pyodide = restored ?? (await startAnew(download.wasm()));
  const handle = pyodide.pyimport(BOOT).wake(STDLIB, () => {
    pyodide.FS.writeFile(FULL_STDLIB, download.atOnce(RUNTIME.pyodide.fullStdlib));
    return FULL_STDLIB;
  });
  const { collect } = pyodide.pyimport("gc");
  let replies = 0;
  self.onmessage = async ({ data }) => {
    try {
      let reply = handle(data);
      // Python names a package that it needs and has not been given.
      for (; absent.has(reply); reply = handle(data)) await addArchive(pyodide, reply);
      tell({ reply });
      if (++replies % REPLIES_BETWEEN_COLLECTIONS === 0) collect();
    } catch (error) {
      // Without one book, Python can still answer for the others.
      if (error instanceof download.Failure) tell({ refused: error.fault, detail: error.message });
      else halt(error);
    }
  };
  tell({ ready: true, restored: restored !== undefined });
}

self.onunhandledrejection = ({ reason }) => halt(reason);
if (launch.mode === "snapshot") {
  // Two tabs take turns, and the second finds it made.
  navigator.locks.request("rulebook-snapshot", makeSnapshot).then(() => tell({ ready: true }), halt);
} else serve().catch(halt);
