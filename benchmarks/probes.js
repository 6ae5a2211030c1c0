// Runs in each measured page before its own scripts. Times are the browser's, in milliseconds.

/** @param {() => unknown} condition @returns {Promise<number>} The time of the change that made it true. */
function when(condition) {
  return new Promise((resolve, reject) => {
    const check = () => {
      if (document.documentElement?.dataset.runtime === "failed") reject(new Error("Python could not start"));
      if (!condition()) return;
      observer.disconnect();
      resolve(performance.now());
    };
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    check();
  });
}

/** @param {string} selector */
const has = (selector) => document.querySelector(selector) !== null;
const answered = () => when(() => has(":is(rule-calculator, rule-play)[data-live]"));
const settled = () => when(() => !has("[data-spec]:not([data-live]), [data-pending], [data-behind], [aria-busy]"));
const edges = (/** @type {string} */ parts) =>
  [...document.querySelectorAll(`article :is(${parts})`)]
    .filter((element) => element.getClientRects().length > 0)
    .map((element) => element.getBoundingClientRect())
    .flatMap(({ top, bottom }) => [top + scrollY, bottom + scrollY]);

/** Clicks a link, and settles as soon as its page has replaced this one. @param {string} href */
function follow(href) {
  const article = /** @type {Element} */ (document.querySelector("article"));
  article.appendChild(Object.assign(document.createElement("a"), { href })).click();
  return when(() => !article.isConnected);
}

const probes = {
  firstAnswer: answered(),
  settled,
  shift: 0,
  /** @type {Promise<number> | undefined} From the last key or tap to its answer, laid out. */
  keystroke: undefined,

  /** How many frames had a play screen without the reader's own vitals, and the layout shift once it is live. */
  async vitals() {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 100)));
    return [blank, probes.shift];
  },

  /** From the last key or tap in the search box to its results, laid out. @returns {Promise<number>} */
  results: () => listed,

  /** From a click to the next page's first live answer. @param {string} href */
  async link(href) {
    const start = performance.now();
    await follow(href);
    const time = (await answered()) - start;
    await settled();
    return time;
  },

  /**
   * The furthest that an edge of any of these parts moves as their page goes live, on screen or not.
   * @param {[string, string]} _ The page's address, and a selector.
   */
  async movement([href, parts]) {
    await follow(href);
    const before = edges(parts);
    await settled();
    return Math.max(0, ...edges(parts).map((edge, index) => Math.round(Math.abs(edge - before[index]))));
  },

  /** The height of a page's article, and the name and height of each calculator and example. @param {string} href */
  async heights(href) {
    if (href !== location.href) await follow(href);
    const height = (/** @type {Element} */ element) => element.getBoundingClientRect().height;
    const embeds = [...document.querySelectorAll("rule-calculator, .rc-example")].filter(height);
    const name = (/** @type {Element} */ it) => it.getAttribute("data-rule") ?? it.getAttribute("data-example");
    return [
      height(/** @type {Element} */ (document.querySelector("article"))),
      embeds.map((it) => [name(it), height(it)]),
    ];
  },
};

let blank = 0;
requestAnimationFrame(function count() {
  if (has("rule-play:not([data-cached], [data-live])")) blank++;
  // Asking for frames would itself slow the start that is being timed.
  if (document.readyState === "loading" || has("rule-play:not([data-cached], [data-live])"))
    requestAnimationFrame(count);
});

let pressed = 0;
for (const type of ["keydown", "input", "click"]) {
  addEventListener(type, ({ timeStamp }) => {
    // A typed key is timed from its keydown, but nothing is pending until its input.
    if (type !== "input") pressed = timeStamp;
    probes.keystroke = when(() => !has("[data-pending]")).then(() => {
      document.body.getBoundingClientRect();
      return performance.now() - pressed;
    });
  });
}

let listed = Promise.resolve(0);
for (const type of ["focusin", "input"]) {
  addEventListener(type, ({ target, timeStamp }) => {
    if (!(target instanceof HTMLInputElement && target.matches(".md-search__input"))) return;
    const list = /** @type {HTMLElement} */ (document.querySelector(".md-search-result__list"));
    listed = when(() => list.dataset.query === target.value).then(() => {
      // A result is laid out only once it is known to be in sight, or is asked about.
      for (const item of list.children) {
        if (item.getBoundingClientRect().top > innerHeight) break;
        item.querySelector("p")?.getBoundingClientRect();
      }
      return performance.now() - timeStamp;
    });
  });
}

new PerformanceObserver((list) => {
  for (const entry of list.getEntries()) probes.shift += entry.toJSON().value;
}).observe({ type: "layout-shift" });

Object.assign(globalThis, { probes });
