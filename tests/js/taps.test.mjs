import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Element, fire } from "./page.mjs";

await import("../../rules_py/app/kit/taps.js");

const [SAVES, ROLLS, PLAIN] = [new Element("[data-changes]"), new Element(".rb-dice"), new Element()];

/** Tells whether a tap at this time and place counts. */
function counts(target, timeStamp, clientX = 0) {
  let isDropped = false;
  const preventDefault = () => {
    isDropped = true;
  };
  fire("click", { target, timeStamp, clientX, clientY: 0, detail: 1, preventDefault, stopImmediatePropagation() {} });
  return !isDropped;
}

beforeEach(() => fire("input", {}));

test("two changes within half a second count once, wherever they land", () => {
  assert.deepEqual([counts(SAVES, 0), counts(SAVES, 499, 300), counts(SAVES, 500, 300)], [true, false, true]);
});

test("after a roll, only what is under the same finger is dropped", () => {
  assert.deepEqual([counts(ROLLS, 0), counts(PLAIN, 100, 10), counts(PLAIN, 200, 100)], [true, false, true]);
});

test("a stepper may be tapped fast, and typing shows that both taps were meant", () => {
  assert.deepEqual([counts(SAVES, 0), counts(new Element(".rc-number", "[data-changes]"), 50)], [true, true]);
  fire("input", {});
  assert.ok(counts(SAVES, 100));
});

test("the clock can be put on in place of waiting", () => {
  counts(SAVES, 0);
  globalThis.tapClockAhead = 1000;
  assert.ok(counts(SAVES, 1));
});
