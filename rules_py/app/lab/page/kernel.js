// The page's line to a reader's Python, which is a worker within a frame. Taking the frame away ends it.

import { lang } from "../../kit/site.js";
import { downloaded, newFrame, textOf } from "./frames.js";

/**
 * @typedef {{wasm: ArrayBuffer[], stdlibs: ArrayBuffer[], archives: ArrayBuffer[]}} Files As they were downloaded.
 * @typedef {Files & Pick<typeof LAB, "lock" | "books"> & {exportsAt: [number, number], lang: string}} Start
 * @typedef {"done" | "failed" | "stopped" | "crashed" | "missing"} Ending
 */

/**
 * A reader's code could forge any of these, so none may do more than change what its own cells say.
 * @typedef {object} Report
 * @property {true} [ready]
 * @property {true} [drawn] The cell that is running has some output.
 * @property {"done" | "failed"} [ended]
 * @property {boolean} [busy] Whether it is answering an element in the output of the run `id`.
 * @property {number} [id]
 * @property {string} [crashed]
 */

/** The frame's whole script. @param {MessageEvent} event */
const relay = ({ source, data: { scripts, name, start }, ports }) =>
  source === parent && new Worker(URL.createObjectURL(new Blob(scripts)), { name }).postMessage(start, [...ports]);

/** A cell may do anything, so it has stock Pyodide. */
async function download() {
  const { pyodide, worker, lock, books } = LAB;
  /** @param {string[]} files */
  const bytesOf = (files) => Promise.all(files.map(async (it) => (await downloaded(it)).arrayBuffer()));
  const [scripts, wasm, stdlibs, archives] = await Promise.all([
    Promise.all([pyodide.stockGlue, worker].map(async (it) => `${await textOf(it)}\n;`)),
    bytesOf([pyodide.wasm, pyodide.stockExports]),
    bytesOf([LAB.stdlib, pyodide.fullStdlib]),
    bytesOf(LAB.archives),
  ]);
  const name = JSON.stringify({ touchPoints: navigator.maxTouchPoints });
  return { scripts, name, start: { wasm, exportsAt: pyodide.exportsAt, stdlibs, archives, lock, books, lang } };
}

/** Has the service worker keep the lab's files, now and in later builds, as it does a language's. */
function keepOffline() {
  navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage({ keep: "lab" }));
}

export class Kernel {
  isReady = false;
  /** @type {Ending | undefined} Why it has ended. */
  ending;
  #sandbox;
  /** @type {(report: Report) => void} */
  #hear = () => {};
  /** @type {(ending: Ending) => void} */
  #interrupt = () => {};
  /** @type {((busy: boolean) => void)[]} By the id of each run. */
  #onBusy = [];
  #onEnd;

  /** @param {() => void} onEnd */
  constructor(onEnd) {
    this.#onEnd = onEnd;
    /** @type {Promise<unknown>} Settles when it is ready, or has ended. */
    this.started = new Promise((resolve) => {
      this.#interrupt = resolve;
      this.#hear = ({ ready }) => {
        this.isReady = Boolean(ready);
        resolve(ready);
      };
    });
    const message = download();
    // Keeping checks every file again, which would slow the start.
    message.then(
      () => this.started.then(keepOffline),
      () => this.end("missing"),
    );
    // The frame's process starts while the files arrive.
    const script = `onmessage = ${relay}`;
    this.#sandbox = newFrame({ script, scripts: "'unsafe-eval'", policy: "worker-src blob:", message });
    this.#sandbox.port.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => {
      if (data.crashed) this.end("crashed");
      else if (data.id !== undefined) this.#onBusy[Number(data.id)]?.(Boolean(data.busy));
      else this.#hear(data);
    };
    document.body.append(Object.assign(this.#sandbox.frame, { hidden: true }));
  }

  /**
   * Runs one cell, once it is ready and the last has ended.
   * @param {string} source
   * @param {number} number
   * @param {{onDrawn: (output: MessagePort) => void, onBusy: (busy: boolean) => void}} listeners
   * @returns {Promise<Ending>}
   */
  run(source, number, { onDrawn, onBusy }) {
    return new Promise((resolve) => {
      if (this.ending) return resolve(this.ending);
      // The output goes straight to its own frame, and never through the page.
      const { port1, port2 } = new MessageChannel();
      this.#interrupt = resolve;
      this.#hear = ({ drawn, ended }) => {
        if (drawn) onDrawn(port1);
        if (ended) resolve(ended === "done" ? "done" : "failed");
      };
      this.#sandbox.port.postMessage({ source, number, id: this.#onBusy.push(onBusy) - 1 }, [port2]);
    });
  }

  forget() {
    if (this.isReady) this.#sandbox.port.postMessage({ forget: true });
  }

  /** @param {Ending} ending */
  end(ending) {
    if (this.ending) return;
    this.ending = ending;
    this.#sandbox.port.close();
    this.#sandbox.frame.remove();
    this.#interrupt(ending);
    this.#onEnd();
  }
}
