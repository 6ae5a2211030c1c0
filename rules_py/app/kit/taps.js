// A double tap counts once. Buttons that change a save have `data-changes`; steppers are meant to be tapped fast.

const DOUBLE_MILLISECONDS = 500;
const FINGER_PIXELS = 24;
/** What a second tap would roll again, take back, or find something else in place of. */
const ONCE = `[data-action=roll], [data-action=vary], .rb-dice, rule-play button, rule-what-if button, .rc-ways button,
  [data-try], .rb-runtime-notice > button`;

/** `tapClockAhead` is how far a test has put this clock on, in place of waiting. @param {Event} event */
const timeOf = (event) => event.timeStamp + (globalThis.tapClockAhead ?? 0);

/** @type {{at: number, changes: boolean, x: number, y: number} | undefined} */
let last;

/** @param {MouseEvent} event */
function guard(event) {
  if (!(event.target instanceof Element) || event.target.closest(".rc-number")) return;
  const changes = event.target.closest("[data-changes]") !== null;
  // A press from the keyboard has no place on the screen.
  const [x, y] = event.detail > 0 ? [event.clientX, event.clientY] : [Number.NaN, Number.NaN];
  const soon = last && timeOf(event) - last.at < DOUBLE_MILLISECONDS;
  // Whatever has slid under the finger, even a link, was not what the reader meant.
  if (last && soon && ((changes && last.changes) || Math.hypot(x - last.x, y - last.y) < FINGER_PIXELS)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (changes || event.target.closest(ONCE)) {
    last = { at: timeOf(event), changes, x, y };
  }
}

addEventListener("click", guard, true);
// Typing between two taps shows that both were meant.
addEventListener("input", () => (last = undefined), true);
