// Cells that share their names: which of them must run, in what order, and in which Python.

import { Kernel } from "./kernel.js";
import { prepareOutputs } from "./output.js";

/** @typedef {import("./cell.js").Cell} Cell */

export class Session {
  #within;
  /** @type {Kernel | undefined} */
  #kernel;
  /** @type {Map<Cell, string>} The text of each cell that has been run in this Python, since those before it were. */
  #ran = new Map();
  /** @type {WeakMap<Cell, string>} The text of each that had to be stopped, which is run again only if it is asked for. */
  #endless = new WeakMap();
  /** @type {Set<Cell>} Those that the reader has asked for. */
  #queue = new Set();
  #isWorking = false;
  #wasStarted = false;

  /** @param {Element} within */
  constructor(within) {
    this.#within = within;
  }

  get cells() {
    const all = /** @type {Cell[]} */ ([...this.#within.querySelectorAll("rule-cell")]);
    return all.filter((it) => it.isCode);
  }

  /** Starts Python while the reader types their first edit, so that the run which follows need not wait. */
  warmUp() {
    if (!this.#wasStarted) this.#started();
  }

  #started() {
    this.#wasStarted = true;
    this.#kernel ??= new Kernel(() => this.#ended());
    return this.#kernel;
  }

  /** @param {Cell[]} cells */
  async run(...cells) {
    for (const cell of cells) {
      this.#queue.add(cell);
      cell.state = this.#kernel?.isReady ? "running" : "starting";
    }
    if (this.#isWorking) return;
    this.#isWorking = true;
    for (const cell of this.#queue) await this.#reach(cell);
    this.#isWorking = false;
  }

  /** Runs whatever a cell needs before it, and then the cell. @param {Cell} asked */
  async #reach(asked) {
    const kernel = this.#started();
    await Promise.all([prepareOutputs().catch(() => kernel.end("missing")), kernel.started]);
    for (const cell of this.cells) {
      if (kernel.ending) return;
      if (!this.#queue.has(asked) || !asked.isConnected) break;
      if (cell === asked) {
        this.#queue.delete(asked);
        return this.#runOne(kernel, cell, { quietly: false });
      }
      asked.state = "running";
      const isNeeded = this.#ran.get(cell) !== cell.source && this.#endless.get(cell) !== cell.source;
      if (isNeeded && cell.isConnected) await this.#runOne(kernel, cell, { quietly: cell.isAsBuilt });
    }
    if (!kernel.ending) this.#queue.delete(asked);
  }

  /**
   * @param {Kernel} kernel
   * @param {Cell} cell
   * @param {{quietly: boolean}} how Whether the page already shows what it draws, so that only an error need be.
   */
  async #runOne(kernel, cell, { quietly }) {
    const [{ source }, { cells }] = [cell, this];
    const place = cells.indexOf(cell);
    for (const later of cells.slice(place)) this.#ran.delete(later);
    /** @type {MessagePort | undefined} */
    let output;
    if (!quietly) cell.state = "running";
    const ending = await kernel.run(source, place + 1, {
      onDrawn(port) {
        output = port;
        if (!quietly) cell.show(port);
      },
      onBusy: (busy) => cell.setBusy(busy),
    });
    if (kernel.ending) this.#endless.set(cell, source);
    else this.#ran.set(cell, source);
    if (!kernel.ending) this.#endless.delete(cell);
    if (quietly && ending === "done") return output?.close();
    if (quietly || !output) cell.show(output);
    cell.state = this.#queue.has(cell) ? "running" : ending;
  }

  stop() {
    this.#kernel?.end("stopped");
  }

  /** Forgets every name, as when the cell that made some has gone. */
  forget() {
    this.#ran.clear();
    this.#kernel?.forget();
  }

  #ended() {
    const ending = this.#kernel?.ending ?? "stopped";
    this.#kernel = undefined;
    this.#ran.clear();
    for (const cell of this.cells) cell.orphan(this.#queue.has(cell) ? ending : undefined);
    this.#queue.clear();
  }
}
