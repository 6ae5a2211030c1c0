// Runs a reader's Python. It can download nothing, so its first message holds every file, and the page's port.

// First, because Pyodide looks at the device as it is imported.
import "../../runtime/worker/launch.js";

import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import { stockWasm, unpacked } from "../../runtime/worker/packing.js";

const STDLIB = "/lib/stdlib.zip";
const FULL_STDLIB = "/lib/full-stdlib.zip";
/** The engine and books are unpacked, as a notebook's views read the files beside a book. */
const PACKAGES = "/lib/lab";

/** @param {import("../page/kernel.js").Start} start */
async function startPython({ wasm, exportsAt, stdlibs: [stdlib, fullStdlib], archives, lock, books, lang }) {
  const { fetch } = self;
  const module = stockWasm(wasm, exportsAt);
  // While the browser compiles that.
  const unpacking = module.then(() => Promise.all([stdlib, ...archives].map(unpacked)));
  // Pyodide also asks for a standard library, which it is to find on its path.
  self.fetch = async (address) => (String(address).endsWith(".wasm") ? module : new Response());
  const pyodide = await loadPyodide({
    indexURL: "https://sandbox.invalid/",
    lockFileContents: lock,
    stdLibURL: "data:,",
    env: { PYTHONPATH: `${STDLIB}:${PACKAGES}` },
    fsInit: async (fs) => {
      self.fetch = fetch;
      fs.mkdirTree(PACKAGES);
      const [pruned, ...zips] = await unpacking;
      fs.writeFile(STDLIB, pruned, { canOwn: true });
      fs.writeFile(FULL_STDLIB, new Uint8Array(fullStdlib), { canOwn: true });
      for (const [name, content] of zips.flatMap((it) => Object.entries(unzipSync(it)))) {
        const path = `${PACKAGES}/${name}`;
        fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        fs.writeFile(path, content, { canOwn: true });
      }
    },
  });
  pyodide.pyimport("sitecustomize").started();
  pyodide.pyimport("rules_py.app.runtime.boot").wake(STDLIB, () => FULL_STDLIB);
  return pyodide.pyimport("rules_py.app.lab.sandbox.kernel").Kernel(pyodide.toPy(books), lang);
}

self.onmessage = async ({ data, ports: [page] }) => {
  /** @param {import("../page/kernel.js").Report} report */
  const tell = (report) => page.postMessage(report);
  /** @param {unknown} error */
  const crash = (error) => tell({ crashed: String(error) });
  self.onunhandledrejection = ({ reason }) => crash(reason);
  const kernel = await startPython(data);
  // From here on, one could only be the reader's own.
  self.onunhandledrejection = null;
  page.onmessage = ({ data: { forget, source, number, id }, ports: [output] }) => {
    if (forget) return kernel.forget();
    output.onmessage = ({ data: request }) => {
      tell({ id, busy: true });
      try {
        output.postMessage({ reply: kernel.answer(request) });
        tell({ id, busy: false });
      } catch (error) {
        crash(error);
      }
    };
    let drawn = false;
    /** @type {(kind: string, content: string) => void} */
    const emit = (kind, content) => {
      if (!drawn) tell({ drawn: true });
      drawn = true;
      output.postMessage({ kind, content });
    };
    try {
      tell({ ended: kernel.run(source, number, emit) ? "done" : "failed" });
    } catch (error) {
      crash(error);
    }
  };
  tell({ ready: true });
};
