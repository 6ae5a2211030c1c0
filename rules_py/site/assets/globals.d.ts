// Constants that the build writes into the scripts. Addresses are relative to the script itself.

/** The worker's file, for the page's script. */
declare const WORKER: string;

/** The search worker's file, likewise. */
declare const SEARCH_WORKER: string;

/** The lab's script, which a page fetches only when it is wanted. */
declare const LAB_SCRIPT: string;

/** What that script fetches in its turn, and its own style sheet. `sources` has each book's by its id. */
declare const LAB: {
  style: string;
  pyodide: typeof RUNTIME.pyodide;
  worker: string;
  output: string;
  outputStyle: string;
  stdlib: string;
  archives: string[];
  sources: Record<string, string>;
  books: string[];
  lock: import("pyodide").Lockfile;
};

/** The What if panel's script, likewise, and within that script its style sheet. */
declare const WHAT_IF: string;
declare const WHAT_IF_STYLE: string;

/** The worker that a page's head starts on a return visit, and what it has said so far. Null once it has been taken. */
declare var earlyWorker: { worker: Worker; heard: Event[] } | null | undefined;

/** What Python declares of each stored item, by its key. One that is `precious` is a save or a house rule. */
declare const ITEMS: Record<
  string,
  { version?: number | null; exported?: boolean; slight?: boolean; precious?: boolean }
>;

declare var tapClockAhead: number | undefined;

interface Navigator {
  /** In gigabytes, rounded down to a power of two. Only Chromium tells. */
  deviceMemory?: number;
}

/** The runtime's files and books, for the worker. */
declare const RUNTIME: {
  pyodide: Record<"glue" | "wasm" | "stockGlue" | "stockExports" | "fullStdlib", string> & {
    wasmBytes: number;
    /** Where the unpacked WebAssembly has its exports. */
    exportsAt: [start: number, end: number];
  };
  stdlib: string;
  rules: string;
  books: string[];
  /** By package, the books and features that are downloaded apart from the rules. */
  archives: Record<string, { book: string; file: string }>;
  lock: import("pyodide").Lockfile;
};

/** Each file of the build, for the service worker: who needs it (a language, "shared", "lab" or "used"), and its SHA-256. */
declare const FILES: Map<string, [group: string, hash: string]>;
