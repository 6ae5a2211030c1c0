// Turns what the reader does to a control into an event for Python. Nothing here reads a value's meaning.

/**
 * @typedef {import("../runtime/messages.js").ReaderEvent} ReaderEvent
 * @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLButtonElement} Control
 */

/**
 * @param {Control} control
 * @returns {ReaderEvent}
 */
export function eventOf(control) {
  const { enter, choose, action, argument } = control.dataset;
  const move = control.closest("[data-move]")?.getAttribute("data-move") || undefined;
  if (action) return { action, argument, move };
  if (choose !== undefined) return { action: "choose", value: control.value };
  if (enter) return { action: "enter", argument: enter, value: control.value };
  return { action: "edit", argument: control.name, value: entered(control), move };
}

/**
 * What a control holds: its text, "true" or "false" for a flag, or every ticked value of a set.
 * @param {Control} control
 * @returns {string | string[]}
 */
export function entered(control) {
  if (!(control instanceof HTMLInputElement) || control.type !== "checkbox") return control.value;
  if ("flag" in control.dataset) return String(control.checked);
  const boxes = control.closest("form, .rc-body")?.querySelectorAll("input") ?? [];
  return [...boxes].filter(({ name, checked }) => name === control.name && checked).map(({ value }) => value);
}

/**
 * The controls that the reader changed before this script ran.
 * @param {Element} root
 * @returns {Control[]}
 */
export function alreadyChanged(root) {
  return [
    ...root.querySelectorAll("input"),
    ...root.querySelectorAll("textarea"),
    ...root.querySelectorAll("select"),
  ].filter((control) => {
    if (control instanceof HTMLSelectElement)
      return control.selectedIndex > 0 && !control.selectedOptions[0].defaultSelected;
    if (control instanceof HTMLTextAreaElement || control.type === "text")
      return control.value !== control.defaultValue;
    return control.checked !== control.defaultChecked && (control.checked || control.type === "checkbox");
  });
}

/**
 * The controls and options that show something other than their markup says.
 * @param {Element} root
 */
export function touchedIn(root) {
  return [...root.querySelectorAll("input, textarea, option")].filter((control) => {
    if (control instanceof HTMLOptionElement) return control.selected !== control.defaultSelected;
    const { value, defaultValue, checked, defaultChecked } = /** @type {HTMLInputElement} */ (control);
    return value !== defaultValue || checked !== defaultChecked;
  });
}

/**
 * Whether a key belongs to an input method. Safari ends a composition before the Enter that confirms it, which then
 * has key code 229.
 * @param {KeyboardEvent} event
 */
export const isConverting = (event) => event.isComposing || event.keyCode === 229;
