// Run by the build, in Node: starts Pyodide, imports a JSON list of names and prints each module then loaded from a file.

import { readFileSync } from "node:fs";

const [pyodideUrl, startup, wanted] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pyodideUrl);
const pyodide = await loadPyodide({
  stdout: console.error,
  env: { PYTHONPATH: "/tmp" },
  fsInit: async (fs) => fs.writeFile("/tmp/sitecustomize.py", readFileSync(startup)),
});
pyodide.pyimport("sitecustomize").started();

for (const name of JSON.parse(wanted)) {
  try {
    pyodide.pyimport(name);
  } catch {
    // Not every name in an import statement exists in Pyodide, and the code may well allow for that.
  }
}
const modules = pyodide.pyimport("sys").modules;
// The interpreter holds its own copy of a frozen module.
console.log([...modules].filter((name) => modules.get(name).__spec__?.origin?.endsWith(".py")).join(" "));
