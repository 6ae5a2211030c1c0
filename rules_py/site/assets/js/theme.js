/** The theme's small controls: light or dark, closing a menu, and printing. */

import { prefer } from "../../../app/storage/notes.js";

// main.html reads this before the first paint.
const KEY = "rulebook-theme";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const toggle = document.querySelector(".rb-theme");

const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
const reflect = () => toggle?.setAttribute("aria-pressed", `${isDark()}`);

toggle?.addEventListener("click", () => {
  const dark = !isDark();
  // Choosing what the system has is choosing to follow the system again.
  root.dataset.theme = dark === system.matches ? "" : dark ? "dark" : "light";
  reflect();
  prefer(KEY, root.dataset.theme);
});
system.addEventListener("change", reflect);
reflect();

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  if (target.closest("[data-print]")) print();
  const menu = target.closest("a")?.closest("nav:popover-open");
  if (menu instanceof HTMLElement) menu.hidePopover();
});
