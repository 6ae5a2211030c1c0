// The buttons of cells and of the lab, and going to another page.

import { make } from "../../kit/dom.js";

/** @param {string} href By a link, which instant navigation follows. */
export function go(href) {
  const link = document.body.appendChild(Object.assign(document.createElement("a"), { href }));
  link.click();
  link.remove();
}

/**
 * @param {string} action
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onPress
 * @param {"main" | "quiet" | ""} look
 */
export function button(action, label, onPress, look = "quiet") {
  const made = make("button", look ? `rc-button rc-${look}` : "rc-button", label);
  made.dataset.action = action;
  return Object.assign(made, { type: "button", onclick: (/** @type {MouseEvent} */ event) => void onPress(event) });
}

/**
 * For a button that removes something, whose place the next one takes: the rest of a double tap does nothing.
 * @param {() => unknown} onPress
 */
export const singly = (onPress) => (/** @type {MouseEvent} */ event) => event.detail > 1 || onPress();

/** @type {(action: string, icon: string, label: string, onPress: (event: MouseEvent) => unknown) => HTMLElement} */
export const iconButton = (action, icon, label, onPress) =>
  Object.assign(button(action, icon, onPress), { ariaLabel: label, title: label });
