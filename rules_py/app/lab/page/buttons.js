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
 * @param {() => unknown} onPress
 * @param {"main" | "quiet" | ""} look
 */
export function button(action, label, onPress, look = "quiet") {
  const made = make("button", look ? `rc-button rc-${look}` : "rc-button", label);
  made.dataset.action = action;
  return Object.assign(made, { type: "button", onclick: () => void onPress() });
}

/** @type {(action: string, icon: string, label: string, onPress: () => unknown) => HTMLElement} */
export const iconButton = (action, icon, label, onPress) =>
  Object.assign(button(action, icon, onPress), { ariaLabel: label, title: label });
