// <text-only>: the switch that hides calculators and examples. A page has one in each of its menus.

import { prefer } from "../../../app/storage/notes.js";

// main.html reads this before the first paint.
const KEY = "rulebook-text-only";

const root = document.documentElement;

function reflect() {
  for (const it of document.querySelectorAll("text-only button")) it.ariaChecked = `${"textOnly" in root.dataset}`;
}

/**
 * Hides or shows, keeping the first text on the screen where it is.
 * @param {boolean} on
 */
function set(on) {
  const top = (/** @type {Element} */ it) => it.getBoundingClientRect().top;
  const text = [...document.querySelectorAll("article :is(h1, h2, h3, p, li, tr):not(.rc *, .rb-aside)")];
  const mark = text.find((it) => top(it) > 0);
  const before = mark ? top(mark) : 0;
  root.toggleAttribute("data-text-only", on);
  if (mark) scrollBy(0, top(mark) - before);
  reflect();
}

class TextOnly extends HTMLElement {
  connectedCallback() {
    reflect();
    this.onclick = () => {
      const on = !("textOnly" in root.dataset);
      set(on);
      prefer(KEY, on ? "true" : "");
    };
  }
}

window.addEventListener("storage", ({ key, newValue }) => key === KEY && set(Boolean(newValue)));
customElements.define("text-only", TextOnly);
