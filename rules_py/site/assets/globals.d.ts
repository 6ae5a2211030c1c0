// Constants that the build writes into the scripts. Addresses are relative to the script itself.

/** The worker's file, for the page's script. */
declare const WORKER: string;

/** The runtime's files and books, for the worker. */
declare const RUNTIME: {
  pyodide: string;
  stdlib: string;
  rules: string;
  books: string[];
  lock: import("pyodide").Lockfile;
};
