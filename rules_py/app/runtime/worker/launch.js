// What the page told this worker. It comes as the worker's name, since a message would arrive after Pyodide has loaded.

/**
 * @typedef {object} Launch
 * @property {"first" | "kept" | "afresh" | "snapshot"} [mode] Download, start from the offline copy, download past the
 *   browser's cache, or only make a snapshot.
 * @property {boolean} [stock] Whether some rule has needed stock Pyodide.
 * @property {string} [book] The one being read.
 * @property {number} [touchPoints]
 */

/** @type {Launch} */
export const launch = JSON.parse(self.name || "{}");

// Pyodide's wasm-gc crashes on iPads, which it tells from Macs by a property that workers lack (pyodide/pyodide#5670).
Object.defineProperty(navigator, "maxTouchPoints", { value: launch.touchPoints });
