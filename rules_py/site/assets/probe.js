// Run by the build, in Node: starts Pyodide, imports a JSON list of names and prints every module then loaded.

const [pyodideUrl, wanted] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pyodideUrl);
const pyodide = await loadPyodide({ stdout: console.error });

for (const name of JSON.parse(wanted)) {
  try {
    pyodide.pyimport(name);
  } catch {
    // Not every name in an import statement exists in Pyodide, and the code may well allow for that.
  }
}
console.log(pyodide.runPython("import sys; ' '.join(sys.modules)"));
