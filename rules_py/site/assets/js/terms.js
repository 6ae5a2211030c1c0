/** Shows a glossary term's meaning by hover, focus or a first tap. Otherwise the term is an ordinary link. */

const GAP = 6;
const MARGIN = 12;
/** Long enough, in milliseconds, to move the pointer from a term onto its meaning. */
const GRACE = 200;

const tip = document.getElementById("rb-tip");
if (tip) mount(tip);

/** @param {Event} event */
function termOf({ target }) {
  const term = target instanceof Element ? target.closest(".rb-term") : null;
  return term instanceof HTMLAnchorElement ? term : undefined;
}

/** Under the term, or over it if there is no room, and never off the side. @param {HTMLElement} tip @param {Element} term */
function position(tip, term) {
  tip.style.left = "0";
  const word = term.getBoundingClientRect();
  const { width, height } = tip.getBoundingClientRect();
  const left = Math.max(MARGIN, Math.min(word.left, document.documentElement.clientWidth - width - MARGIN));
  const above = word.bottom + GAP + height > innerHeight && word.top > innerHeight / 2;
  tip.style.left = `${left}px`;
  tip.style.top = `${(above ? word.top - GAP - height : word.bottom + GAP) - document.body.getBoundingClientRect().top}px`;
}

/** @param {HTMLElement} tip */
function mount(tip) {
  /** @type {HTMLAnchorElement | undefined} */
  let shown;
  let firstTap = false;
  let timer = 0;

  /** @param {HTMLAnchorElement} [term] Without one, the tip is hidden. */
  function show(term) {
    clearTimeout(timer);
    shown?.removeAttribute("aria-describedby");
    shown = term;
    tip.hidden = !term;
    if (!term) return;
    const { name, also, meaning } = term.dataset;
    for (const [selector, text] of Object.entries({ b: name, small: also, ".rb-tip-meaning": meaning })) {
      tip.querySelector(selector)?.replaceChildren(text ?? "");
    }
    tip.querySelector("a")?.setAttribute("href", term.href);
    term.setAttribute("aria-describedby", "rb-tip-meaning");
    position(tip, term);
  }

  const inTip = (/** @type {Event} */ { target }) => target instanceof Node && tip.contains(target);

  document.addEventListener("pointerover", (event) => {
    if (event.pointerType !== "mouse") return;
    const term = termOf(event);
    clearTimeout(timer);
    if (term) show(term);
    else if (shown && shown !== document.activeElement && !inTip(event)) timer = window.setTimeout(show, GRACE);
  });
  document.addEventListener("pointerdown", (event) => {
    firstTap = event.pointerType !== "mouse" && termOf(event) !== shown;
    if (!termOf(event) && !inTip(event)) show();
  });
  document.addEventListener("focusin", (event) => {
    if (!inTip(event)) show(termOf(event));
  });
  document.addEventListener("keydown", (event) => {
    firstTap = false;
    if (event.key === "Escape") show();
  });
  // Captured, to come before instant navigation.
  document.addEventListener(
    "click",
    (event) => {
      const term = termOf(event);
      if (term && firstTap) {
        event.preventDefault();
        event.stopPropagation();
        show(term);
      } else if (event.target instanceof Element && event.target.closest("a")) {
        show();
      }
    },
    { capture: true },
  );
  addEventListener("popstate", () => show());
}
