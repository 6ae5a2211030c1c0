// Notices and their parts. They float unless they would cover pinned controls. Of those that are given once, one is up at a time.

import { make } from "./dom.js";
import { whenShown } from "./pages.js";
import { say } from "./site.js";

/** On the body, outside all that instant navigation replaces. */
export const box = document.body.appendChild(make("div", "rb-runtime"));
// A notice that went with its page sooner than this is given again on the next.
const SEEN_MILLISECONDS = 3000;

/** Takes down the notice that is up. @type {(() => void) | undefined} */
let takeDown;

/**
 * What a notice says. Screen readers are interrupted for an "alert".
 * @param {"status" | "alert" | null} role
 * @param {string} lead In bold, if there is one.
 */
export function message(role, lead, text = "") {
  return Object.assign(make("p", "rb-runtime-message", ...(lead ? [make("strong", "", lead), " "] : []), text), {
    role,
  });
}

/**
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {string} [action]
 */
export function button(label, onPress, action) {
  const made = Object.assign(make("button", "rb-runtime-button", label), { type: "button", onclick: () => onPress() });
  if (action) made.dataset.action = action;
  return made;
}

export const hasNotice = () => takeDown !== undefined;

/**
 * Puts a notice where it neither covers nor moves a control.
 * @param {HTMLElement} notice
 */
export function putAside(notice) {
  const screen = document.querySelector("rule-play, rule-create");
  if (screen) (screen.closest("rule-scene") ?? screen).after(notice);
  else box.append(notice);
}

/**
 * The same, but above a play screen, whose foot the reader may never pass.
 * @param {HTMLElement} notice
 */
function place(notice) {
  const screen = document.querySelector("rule-play:not([data-scene])");
  if (!screen) return putAside(notice);
  const { top } = screen.getBoundingClientRect();
  screen.before(notice);
  // Safari does not hold the page still by itself when something arrives above the screen.
  if (top < 0) scrollBy(0, screen.getBoundingClientRect().top - top);
}

/**
 * Replaces any other, and returns the way to take it down.
 * @param {string} className
 * @param {Node[]} content
 * @param {() => void} onSeen
 */
export function notify(className, content, onSeen = () => {}) {
  const notice = make("div", `rb-runtime-notice rb-once ${className}`);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const watcher = new IntersectionObserver(
    (changes) => {
      clearTimeout(timer);
      if (changes.at(-1)?.isIntersecting) timer = setTimeout(seen, SEEN_MILLISECONDS);
    },
    { threshold: 0.9 },
  );
  let onNextPage = () => place(notice);
  const stop = whenShown(() => onNextPage());
  const remove = () => {
    stop();
    notice.remove();
    if (takeDown === remove) takeDown = undefined;
  };
  takeDown?.();
  takeDown = remove;
  function seen() {
    clearTimeout(timer);
    watcher.disconnect();
    onNextPage = remove;
    onSeen();
  }
  const close = () => {
    seen();
    remove();
  };
  notice.append(...content, button(say("Got it", "閉じる"), close));
  place(notice);
  watcher.observe(notice);
  return remove;
}
