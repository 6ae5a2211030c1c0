// The ± beside a signed number: the minus key that a phone's numeric keypad lacks. It types, as that key would.

/** @param {Event} event */
const keyOf = ({ target }) => (target instanceof Element ? target.closest(".rc-sign") : null);

/** @param {HTMLInputElement} box */
function flip(box) {
  const [, sign, digits] = box.value.match(/^\s*([-+−－＋]?)(.*)$/s) ?? [];
  const isTyping = box === document.activeElement && box.selectionStart === box.selectionEnd && digits !== "0";
  box.focus();
  box.value = (/[-−－]/.test(sign) ? "" : "-") + digits;
  // The next digit replaces a number that was already there, so that ± 2 0 and 2 0 ± both give -20.
  box.setSelectionRange(box.value.length - (isTyping ? 0 : digits.length), box.value.length);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

// The box keeps the focus, and so the keypad stays up.
addEventListener("mousedown", (event) => keyOf(event) && event.preventDefault());
addEventListener("click", (event) => {
  const box = keyOf(event)?.parentElement?.querySelector("input");
  if (box) flip(box);
});
