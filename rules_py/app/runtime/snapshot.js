// Once the site is kept offline, has a second worker make the snapshot that later visits start from.
// `<html data-snapshot>` says that it was "made", or that this visit was "restored" from it.

import { newWorker, runtime, status } from "./runtime.js";

const QUIET_MILLISECONDS = 1500;
const LONGEST_WAIT_MILLISECONDS = 10_000;
// The second Python and the copies of its memory take about 150 MB for a moment.
const LEAST_GIGABYTES = 1;

const { dataset } = document.documentElement;

/** Works only while the reader asks nothing of Python. After each interruption it waits for a longer lull. */
function makeInALull() {
  const finished = new AbortController();
  let quiet = QUIET_MILLISECONDS;
  /** @type {Worker | undefined} */
  let maker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function make() {
    maker = newWorker("snapshot");
    maker.onmessage = (/** @type {MessageEvent<import("./runtime.js").Report>} */ { data }) => {
      finished.abort();
      maker?.terminate();
      if (data.ready) dataset.snapshot = "made";
      else console.warn(data.detail);
    };
  }

  function wait() {
    if (maker) quiet = Math.min(2 * quiet, LONGEST_WAIT_MILLISECONDS);
    maker?.terminate();
    maker = undefined;
    clearTimeout(timer);
    timer = setTimeout(make, quiet);
  }

  runtime.addEventListener("call", wait, { signal: finished.signal });
  wait();
}

runtime.addEventListener("ready", () => {
  if (status.restored) dataset.snapshot = "restored";
});
new MutationObserver((_, observer) => {
  observer.disconnect();
  if (!status.restored && (navigator.deviceMemory ?? LEAST_GIGABYTES) >= LEAST_GIGABYTES) makeInALull();
}).observe(document.documentElement, { attributeFilter: ["data-offline"] });
