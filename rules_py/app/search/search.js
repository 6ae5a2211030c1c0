/**
 * Drives Material's search box and result list.
 *
 * The build cuts the pages into sections (site/pages/search.py) and indexes them (index/indexer.js). A worker of its own
 * ranks them (index/finder.js), and is loaded with the index only when the reader first turns to the box.
 *
 * Above the list stands `<rule-answer>`, which is handed each `query`. The arrow keys stop at its controls, and a link
 * in it closes the search. Enter sends it the event "enter", which it cancels to keep the first result from opening.
 */

import { BackStop } from "../kit/back.js";
import { isConverting } from "../kit/controls.js";
import { make } from "../kit/dom.js";
import { openBook } from "../kit/site.js";
import { Client } from "./client.js";
import { withOwn } from "./house-rules.js";

const LONGEST_QUERY = 200;
const STOPS = "a[href], summary, :is(input, button):enabled:not([type=reset])";

const box = document.querySelector(".md-search");
if (box instanceof HTMLElement) mount(box);

/** @param {import("./index/finder.js").Result} result @param {URL} root */
function item({ url, trail, title, text, caution }, root) {
  const marked = (/** @type {string[]} */ pieces) => pieces.map((it, at) => (at % 2 ? make("mark", "", it) : it));
  const article = make(
    "article",
    "md-search-result__article md-typeset",
    make("small", "", trail),
    make("h2", "", ...marked(title)),
    make("p", "", caution ? make("b", "rb-caution", caution) : "", ...marked(text)),
  );
  const link = make("a", "md-search-result__link", article);
  link.setAttribute("href", new URL(url, root).href);
  return make("li", "md-search-result__item", link);
}

/** @param {HTMLElement} box */
function mount(box) {
  const toggle = /** @type {HTMLInputElement} */ (document.getElementById("__search"));
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const status = /** @type {HTMLElement} */ (box.querySelector(".md-search-result__meta"));
  const list = /** @type {HTMLElement} */ (box.querySelector(".md-search-result__list"));
  const answer = /** @type {HTMLElement & {query: string}} */ (box.querySelector("rule-answer"));
  const address = new URL(box.dataset.index ?? "", location.href);
  const root = new URL(".", address);
  const site = JSON.parse(box.dataset.own ?? "{}");
  const client = new Client(address);
  const back = new BackStop(() => show(false));
  let isComposing = false;
  /** The search that waits for the worker, which every key until then shares. @type {Promise<void> | undefined} */
  let waiting;
  let listed = "[]";

  /** @param {string} state @param {number} [count] */
  function say(state, count) {
    const words = (status.dataset[state] ?? "").replace("#", `${count}`);
    // A screen reader would say the same words again at every key.
    if (words !== status.textContent) status.textContent = words;
    status.dataset.state = state;
  }

  /** @param {boolean} open */
  function show(open) {
    toggle.checked = open;
    if (open) return back.hold();
    if (box.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
    return back.release();
  }

  function typed() {
    const query = input.value.slice(0, LONGEST_QUERY);
    // An IME shows the letters of a syllable that is not finished.
    return isComposing ? query.replace(/(?<=[ぁ-ヶー])[a-zａ-ｚ]+$/, "") : query;
  }

  function update() {
    if (answer.query !== typed()) answer.query = typed();
    if (!client.isReady) say("loading");
    waiting ??= search();
    return waiting;
  }

  async function search() {
    let query = "";
    const indexed = await client.find(() => {
      waiting = undefined;
      query = typed();
      return { query, book: openBook() ?? "" };
    });
    if (!indexed) return say("failed");
    const found = withOwn(indexed, query, openBook() ?? "", site);
    const isMiss = found.state === "none" || found.state === "nearest";
    if (isComposing && isMiss) return status.dataset.state === "loading" ? say("prompt") : undefined;
    say(found.state, found.results.length);
    list.dataset.query = query;
    // The same results keep their elements, and so the focus and a tap that has begun.
    const results = JSON.stringify(found.results);
    if (results === listed) return;
    listed = results;
    const hadFocus = list.contains(document.activeElement);
    list.replaceChildren(...found.results.map((result) => item(result, root)));
    if (hadFocus) list.querySelector("a")?.focus();
    list.closest(".md-search__scrollwrap")?.scrollTo(0, 0);
  }

  /** @param {HTMLAnchorElement} link */
  async function follow(link) {
    const { href, hash } = link;
    await show(false);
    // Instant navigation takes a link to the present address for a step back.
    const here = href === location.href && (hash ? document.getElementById(hash.slice(1)) : document.body);
    if (here) return here.scrollIntoView();
    // A calculator, move or table here opens at a change of hash, which instant navigation would not announce.
    if (link.pathname === location.pathname && hash) {
      return href === location.href ? void dispatchEvent(new HashChangeEvent("hashchange")) : location.assign(href);
    }
    const copy = Object.assign(document.createElement("a"), { href });
    document.body.append(copy);
    copy.click();
    copy.remove();
  }

  for (const type of ["focus", "input"]) {
    input.addEventListener(type, () => {
      show(true);
      update();
    });
  }
  input.addEventListener("compositionstart", () => {
    isComposing = true;
  });
  input.addEventListener("compositionend", () => {
    isComposing = false;
    update();
  });
  // Material must not hear of the toggle: on a phone it would lock the page, and later scroll back over the result.
  document.addEventListener(
    "change",
    (event) => {
      if (event.target !== toggle) return;
      event.stopPropagation();
      if (toggle.checked) input.focus();
      else show(false);
    },
    { capture: true },
  );
  // It also closes the search a moment after each step in the history, when the reader may have opened it again.
  toggle.addEventListener("click", (event) => {
    if (!event.isTrusted && !toggle.checked) event.preventDefault();
  });
  box.addEventListener("reset", () => {
    input.focus();
    setTimeout(update);
  });
  box.addEventListener("focusout", ({ relatedTarget }) => {
    const hasLeft = relatedTarget instanceof Node && relatedTarget !== toggle && !box.contains(relatedTarget);
    if (hasLeft) show(false);
  });
  box.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[href]");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
    if (!(link instanceof HTMLAnchorElement) || !isPlain) return;
    event.preventDefault();
    event.stopPropagation();
    follow(link);
  });
  // Submitting, unlike the Enter key, never happens while an IME is confirming its text.
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isComposing || !answer.dispatchEvent(new Event("enter", { cancelable: true }))) return;
    await update();
    if (status.dataset.state === "found" || status.dataset.state === "nearest") list.querySelector("a")?.click();
  });
  box.addEventListener("keydown", (event) => {
    if (isConverting(event)) return;
    if (event.key === "Escape") show(false);
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const controls = /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll(STOPS));
    const stops = [...controls].filter((control) => control.checkVisibility());
    const here = stops.indexOf(/** @type {HTMLElement} */ (event.target));
    const next = stops.at((here + (event.key === "ArrowDown" ? 1 : -1)) % stops.length);
    next?.focus();
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  if (document.activeElement === input) input.dispatchEvent(new Event("input"));
}
