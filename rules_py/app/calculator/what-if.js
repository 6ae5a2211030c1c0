// Opens and closes a calculator's What if panel, whose script is fetched only then.

import { make } from "../kit/dom.js";
import { say } from "../kit/site.js";
import { LiveElement } from "../runtime/live.js";
import { keep, recall } from "../storage/notes.js";

const SCRIPT = new URL(WHAT_IF, /** @type {HTMLScriptElement} */ (document.currentScript).src);

/** @type {Promise<void> | undefined} */
let defined;

/** @param {LiveElement} calculator */
const keyOf = (calculator) => `${calculator.keptAs("what-if")}:${calculator.id}`;

/** @param {LiveElement} calculator @returns {LiveElement | null} */
export const panelOf = (calculator) => calculator.querySelector("rule-what-if");

/** Whether the reader wants the panel, now or since earlier in this tab. @param {LiveElement} calculator */
export const wasOpen = (calculator) => recall(keyOf(calculator))?.open === true;

/**
 * @param {LiveElement} calculator
 * @param {{linked?: string, wanted?: string}} how The memory that a link brings; whether to bring it into view.
 */
export function openPanel(calculator, how = {}) {
  keep(keyOf(calculator), { open: true });
  const panel = panelOf(calculator) ?? document.createElement("rule-what-if");
  Object.assign(panel.dataset, { store: calculator.book, ...how });
  if (panel.isConnected) return;
  const waiting = make("p", "rc-prompt", say("Loading…", "読み込み中…"));
  Object.assign(panel, { id: `${calculator.id}--what-if`, role: "group", ariaLabel: say("What if", "もしも") });
  panel.tabIndex = -1;
  panel.append(make("form", "rc-body", waiting));
  calculator.append(panel);
  if (how.wanted) panel.focus({ preventScroll: true });
  // A cell's frame can fetch nothing, and has it from the start.
  if (customElements.get("rule-what-if")) return;
  defined ??= import(SCRIPT.href).then(({ define }) => define(LiveElement));
  defined.catch(() => {
    // A browser remembers a module that failed, by its whole address.
    [defined, SCRIPT.hash] = [undefined, String(performance.now())];
    waiting.textContent = say(
      "This could not be loaded. Check the connection, and open it again.",
      "読み込めませんでした。接続を確かめて、開き直してください。",
    );
  });
}

/** @param {LiveElement} calculator */
export function closePanel(calculator) {
  keep(keyOf(calculator), { open: false });
  panelOf(calculator)?.remove();
}
