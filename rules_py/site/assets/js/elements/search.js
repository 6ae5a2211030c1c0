/**
 * Drives Material's search box and result list. The index is fetched when the reader first turns to the box.
 *
 * Above the list stands `<rule-answer>`, which is handed each `query`. The arrow keys stop at its controls, and a link
 * in it closes the search. Enter sends it the event "enter", which it cancels to keep the first result from opening.
 */

import { cut, prepare, search, snippet, wordsOf } from "../lib/search.js";

const MOST_RESULTS = 30;
const LONGEST_QUERY = 200;
const STOPS = "a[href], summary, :is(input, button):enabled:not([type=reset])";

const box = document.querySelector(".md-search");
if (box instanceof HTMLElement) mount(box);

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {import("../lib/search.js").Entry} entry @param {string[]} words @param {URL} root */
function result(entry, words, root) {
  const { page, section } = entry;
  const marked = (/** @type {string} */ text) =>
    cut(text, words).map((piece, index) => (index % 2 ? make("mark", "", piece) : piece));
  const trail = [page.book, section.anchor && page.sections[0]?.title].filter(Boolean).join(" › ");
  const article = make(
    "article",
    "md-search-result__article md-typeset",
    make("small", "", trail),
    make("h2", "", ...marked(section.title)),
    make("p", "", ...marked(snippet(entry, words))),
  );
  const link = make("a", "md-search-result__link", article);
  link.setAttribute("href", new URL(page.url + (section.anchor && `#${section.anchor}`), root).href);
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
  /** @type {Promise<import("../lib/search.js").Entry[]> | undefined} */
  let index;

  /** @param {string} state @param {number} [count] */
  function say(state, count) {
    status.textContent = (status.dataset[state] ?? "").replace("#", `${count}`);
  }

  /** A click, not an assignment, so that Material hears of it. @param {boolean} open */
  function show(open) {
    if (toggle.checked !== open) toggle.click();
  }

  async function update() {
    const query = input.value.slice(0, LONGEST_QUERY);
    if (answer.query !== query) answer.query = query;
    if (!index) say("loading");
    index ??= fetch(address)
      .then((response) => response.json())
      .then(prepare);
    const entries = await index.catch(() => undefined);
    if (!entries) {
      index = undefined;
      return say("failed");
    }
    const words = wordsOf(input.value.slice(0, LONGEST_QUERY));
    const found = search(entries, words);
    list.replaceChildren(...found.slice(0, MOST_RESULTS).map((entry) => result(entry, words, address)));
    list.closest(".md-search__scrollwrap")?.scrollTo(0, 0);
    say(found.length ? "found" : words.length ? "none" : "prompt", found.length);
  }

  for (const type of ["focus", "input"]) {
    input.addEventListener(type, () => {
      show(true);
      update();
    });
  }
  toggle.addEventListener("change", () => {
    if (toggle.checked) input.focus();
    else if (box.contains(document.activeElement)) /** @type {HTMLElement} */ (document.activeElement).blur();
  });
  box.addEventListener("reset", () => {
    input.focus();
    update();
  });
  box.addEventListener("focusout", ({ relatedTarget }) => {
    if (relatedTarget instanceof Node && !box.contains(relatedTarget)) show(false);
  });
  box.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]")) show(false);
  });
  // Submitting, unlike the Enter key, never happens while an IME is confirming its text.
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!answer.dispatchEvent(new Event("enter", { cancelable: true }))) return;
    await update();
    list.querySelector("a")?.click();
  });
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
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
