// Whether the reader likes calculators' working and odds open. One choice holds for every calculator on the site.

// main.html copies this to the root's `data-folds` before the first paint.
import { prefer } from "../storage/notes.js";

const KEY = "rulebook-folds";

const root = document.documentElement;
const opened = () => (root.dataset.folds ?? "").split(" ").filter(Boolean);

/** @param {ParentNode} within */
export function setFolds(within) {
  for (const fold of within.querySelectorAll("details[data-fold]")) {
    fold.toggleAttribute("open", opened().includes(fold.getAttribute("data-fold") ?? ""));
  }
}

document.addEventListener("click", (event) => {
  const summary = event.target instanceof Element && event.target.closest("[data-fold] > summary");
  if (!summary) return;
  event.preventDefault();
  const { open, dataset } = /** @type {HTMLDetailsElement} */ (summary.parentElement);
  const others = opened().filter((name) => name !== dataset.fold);
  root.dataset.folds = (open ? others : [...others, dataset.fold]).join(" ");
  // Calculators further up change their height, and the line that was tapped must stay under the finger.
  const { top } = summary.getBoundingClientRect();
  setFolds(document);
  scrollBy({ top: summary.getBoundingClientRect().top - top, behavior: "instant" });
  prefer(KEY, root.dataset.folds);
});
