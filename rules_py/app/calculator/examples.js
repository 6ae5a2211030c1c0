// "Try these numbers": loads an example into the nearest calculator of its rule, or into a new one below it.

import { Calculator, newCalculator } from "./calculator.js";

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-try]");
  if (!(button instanceof HTMLElement)) return;
  const spec = JSON.parse(button.dataset.for ?? "{}");
  const shown = [...document.querySelectorAll(`rule-calculator[data-rule="${spec.rule}"]`)].filter(
    (it) => it.getClientRects().length > 0,
  );
  const above = shown.filter((it) => it.compareDocumentPosition(button) & Node.DOCUMENT_POSITION_FOLLOWING);
  const calculator = above.at(-1) ?? shown[0] ?? newCalculator(spec);
  if (!(calculator instanceof Calculator)) return;
  if (!calculator.isConnected) button.closest("[data-example]")?.after(calculator);
  calculator.send({ action: "try", argument: button.dataset.try });
  calculator.scrollIntoView({ block: "nearest" });
  calculator.tabIndex = -1;
  calculator.focus({ preventScroll: true });
});
