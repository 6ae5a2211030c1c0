const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
postMessage((await loadPyodide()).runPython("6 * 7"));
