// Where on its page the reader is.

/** The id of the last heading that the reader has scrolled to, if any. */
export function headingReached() {
  const passed = [...document.querySelectorAll(".md-content :is(h2, h3, h4, dt)[id]")].filter(
    (heading) => heading.getClientRects().length > 0 && heading.getBoundingClientRect().top < innerHeight / 3,
  );
  return scrollY > 0 ? (passed.at(-1)?.id ?? "") : "";
}
