/**
 * Writes into a countdown the time left until its `data-until`, and tells whether there is any.
 * @param {Element} countdown
 */
export function showTimeLeft(countdown) {
  const left = Number(countdown.getAttribute("data-until")) - Math.floor(Date.now() / 1000);
  const clock = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  countdown.textContent = left > 0 ? clock : countdown.getAttribute("data-over");
  return left > 0;
}
