// Copying, with the text left selected where the browser will not allow it.

const CONFIRM_MILLISECONDS = 1500;

/**
 * Copies a `data-copy` button's text: its `data-text`, or the code beside it.
 * @param {HTMLElement} button
 */
export async function copyFrom(button) {
  const code = button.parentElement?.querySelector("code");
  try {
    await navigator.clipboard.writeText(button.dataset.text ?? code?.textContent ?? "");
  } catch {
    const shown = code ?? button.closest(".rc")?.querySelector("ol");
    if (shown) getSelection()?.selectAllChildren(shown);
    return;
  }
  if ("copied" in button.dataset) return;
  const label = button.textContent;
  button.toggleAttribute("data-copied", true);
  button.ariaLive = "polite";
  button.textContent = button.dataset.copy ?? "";
  setTimeout(() => {
    if (!("copied" in button.dataset)) return;
    button.removeAttribute("data-copied");
    button.textContent = label;
  }, CONFIRM_MILLISECONDS);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-copy]");
  if (button instanceof HTMLElement) copyFrom(button);
});
