// Copying, with the text left selected where the browser will not allow it.

const CONFIRM_MILLISECONDS = 1500;

/**
 * Copies a `data-copy` button's text: its `data-text`, or the code in or beside it.
 * @param {HTMLElement} button
 */
export async function copyFrom(button) {
  const code = button.querySelector("code") ?? button.parentElement?.querySelector("code");
  try {
    await navigator.clipboard.writeText(button.dataset.text ?? code?.textContent ?? "");
  } catch {
    const shown = code ?? button.closest(".rc")?.querySelector("ol");
    if (shown) getSelection()?.selectAllChildren(shown);
    return;
  }
  if ("copied" in button.dataset) return;
  const caption = button.querySelector("small") ?? button;
  const label = caption.textContent;
  button.toggleAttribute("data-copied", true);
  button.ariaLive = "polite";
  caption.textContent = button.dataset.copy ?? "";
  setTimeout(() => {
    if (!("copied" in button.dataset)) return;
    button.removeAttribute("data-copied");
    caption.textContent = label;
  }, CONFIRM_MILLISECONDS);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button[data-copy]");
  if (button instanceof HTMLElement) copyFrom(button);
});
