// The script of a cell's frame. It draws what Python sends, with the page's own elements, and is the only script there.

import "../../calculator/calculator.js";
import "../../kit/countdown.js";
import "../../kit/sign.js";
import "../../kit/taps.js";
import "../../learn/ask.js";
import "../../play/play.js";
import { make } from "../../kit/dom.js";
import { LiveElement } from "../../runtime/live.js";
import { line } from "../../runtime/runtime.js";
import { commit, readAll } from "../../storage/storage.js";
import { define } from "../../what_if/panel.js";

define(LiveElement);

const root = document.documentElement;
const output = /** @type {HTMLElement} */ (document.querySelector("output"));
const fault = make("pre", "rb-cell-error");
/** @type {MessagePort} */
let page;
/** @type {MessagePort | undefined} */
let python;
/** @type {((reply: string) => void)[]} */
let waiting = [];

/**
 * The frame's policy stops every request but those that these make: a refresh, and opening a connection ahead of time.
 * @param {string} html
 */
const offline = (html) => html.replace(/<(?=meta|link|i?frame)/gi, "&lt;");

// There is no storage here, so the items are only those that this output has written, and they go with every request.
line.call = async (request) => {
  const items = readAll();
  python?.postMessage(JSON.stringify({ ...request, changes: Object.fromEntries(items), millis: Date.now() }));
  const text = await new Promise((resolve) => waiting.push(resolve));
  const reply = JSON.parse(text, (_, value) => (typeof value === "string" ? offline(value) : value));
  if (!reply.error) {
    if (request.events?.length) fault.remove();
    return { ...reply, items };
  }
  fault.textContent = JSON.parse(text).error;
  output.append(fault);
  throw new Error(reply.error);
};

/** @param {MessageEvent<{reply?: string, kind: string, content: string}>} message */
function hear({ data: { reply, kind, content } }) {
  if (reply !== undefined) return waiting.shift()?.(reply);
  const last = output.lastElementChild;
  if (kind === "html") output.insertAdjacentHTML("beforeend", offline(content));
  else if (kind === "text" && last?.matches("pre.rb-cell-text")) last.append(content);
  else output.append(Object.assign(make(kind === "note" ? "p" : "pre", `rb-cell-${kind}`, content), { tabIndex: 0 }));
  // A frame that is out of sight is not told of its own resizing.
  clearTimeout(measuring);
  measuring = setTimeout(measure);
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let measuring;

function measure() {
  page.postMessage({ height: Math.ceil(document.body.getBoundingClientRect().height) });
}

/** @param {MessageEvent<import("../page/output.js").Order>} message */
function obey({ data: { look, ended }, ports: [port] }) {
  if (look) {
    root.dataset.theme = look.theme;
    root.style.cssText = look.style;
  }
  root.toggleAttribute("data-ended", ended);
  for (const element of output.querySelectorAll("[data-spec]")) element.toggleAttribute("inert", ended);
  if (!port) return;
  python?.close();
  output.replaceChildren();
  commit(Object.fromEntries([...readAll().keys()].map((name) => [name, null])));
  [python, waiting] = [port, []];
  port.onmessage = hear;
}

addEventListener("message", ({ source, ports: [port] }) => {
  if (source !== parent) return;
  page = port;
  page.onmessage = obey;
  new ResizeObserver(measure).observe(document.body);
});

// Following a link would take the frame to the network, so the page is asked to go there instead.
addEventListener("click", (event) => {
  const link = event.composedPath().find((it) => it instanceof Element && ["a", "area"].includes(it.localName));
  if (!(link instanceof Element)) return;
  event.preventDefault();
  page.postMessage({ href: link.getAttribute("href"), book: link.closest("[data-store]")?.getAttribute("data-store") });
});
