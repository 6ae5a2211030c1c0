import assert from "node:assert/strict";
import { test } from "node:test";
import { fire } from "./page.mjs";

const { entriesOf, itemOf } = await import("../../rules_py/app/house_rules/stored.js");
const { note, noted } = await import("../../rules_py/app/storage/notes.js");
const { among, commit, read, readAll, storage } = await import("../../rules_py/app/storage/storage.js");

const stored = () => Object.fromEntries(readAll());
const prefixed = (items) => Object.fromEntries(Object.entries(items).map(([name, it]) => [`rulebook:${name}`, it]));
const size = (items) => Object.entries(prefixed(items)).flat().join("").length;
const without = (items) => Object.fromEntries(Object.entries(items).filter(([, text]) => text !== null));

/** The types of the events that storage fires while something runs. */
function heard(run) {
  const [types, done] = [[], new AbortController()];
  for (const type of ["change", "full", "blocked"]) storage.addEventListener(type, () => types.push(type), done);
  run();
  done.abort();
  return types;
}

test("a change is made whole if it fits, and otherwise not at all", () => {
  let seed = 7;
  const below = (most) => {
    seed = (seed * 48271) % 2147483647;
    return seed % most;
  };
  const some = () => Object.fromEntries(Array.from({ length: 4 }, () => [`b:save:${below(6)}`, "x".repeat(below(60))]));
  const outcomes = new Set();
  for (let turn = 0; turn < 2000; turn++) {
    const [before, room] = [some(), below(80)];
    const writes = Object.fromEntries(Object.entries(some()).map(([name, text]) => [name, below(4) ? text : null]));
    const after = without({ ...before, ...writes });
    const fits = size(after) <= size(before) + room;
    localStorage.reset(prefixed(before), room);
    assert.equal(commit(writes), fits);
    assert.deepEqual({ ...localStorage }, prefixed(fits ? after : before));
    outcomes.add(fits);
  }
  assert.equal(outcomes.size, 2);
});

test("a cached screen gives way first, and a spare item only if that is not enough", () => {
  const items = { ...prefixed({ "b:undo:1": "x".repeat(50) }), "rulebook-likeness:b": "x".repeat(50) };
  localStorage.reset(items, 0);
  assert.ok(commit({ "b:save:1": "x".repeat(30) }, { spare: ["b:undo:1"] }));
  assert.deepEqual(Object.keys(localStorage), ["rulebook:b:undo:1", "rulebook:b:save:1"]);
  assert.ok(commit({ "b:save:2": "x".repeat(30) }, { spare: ["b:undo:1"] }));
  assert.deepEqual(Object.keys(stored()), ["b:save:1", "b:save:2"]);
});

test("a refused change is told of, and is never made later", () => {
  localStorage.reset(prefixed({ "b:save:1": "old" }), 0);
  assert.deepEqual(
    heard(() => commit({ "b:save:1": "longer" })),
    ["full"],
  );
  localStorage.reset(prefixed({ "b:save:1": "another tab's" }));
  commit({ "b:chosen": "1" });
  assert.deepEqual(stored(), { "b:save:1": "another tab's", "b:chosen": "1" });
});

test("a slight item that does not fit lasts as long as the page, until another tab writes it", () => {
  localStorage.reset(prefixed({ "b:save:1": "old" }), 0);
  assert.deepEqual(
    heard(() => commit({ "b:log:1": "ours" })),
    ["change"],
  );
  assert.equal(read("b:log:1"), "ours");
  localStorage.reset(prefixed({ "b:log:1": "theirs" }));
  fire("storage", { key: "rulebook:b:log:1" });
  assert.equal(read("b:log:1"), "theirs");
});

test("a name that ends in a colon stands for all that begin so", () => {
  const names = ["b:save:1", "b:saved", "b:chosen", "c:chosen"];
  assert.deepEqual(names.filter(among(["b:save:", "b:chosen"])), ["b:save:1", "b:chosen"]);
});

test("a note or a house rule that is newer or damaged counts as none", () => {
  localStorage.reset();
  note("place", { page: "a" });
  assert.deepEqual(noted("place"), { page: "a", format: 1 });
  for (const text of ["{", "3", '{"format":2,"page":"a","entries":[{}]}']) {
    localStorage.reset({ place: text, "rulebook:b:settings": text });
    assert.deepEqual([noted("place"), itemOf("b", "settings"), entriesOf("b", "settings")], [{}, undefined, []]);
  }
});

test("with storage that takes nothing, play goes on in memory under a warning", () => {
  localStorage.reset({}, 0);
  assert.deepEqual(
    heard(() => commit({ "b:save:9": "kept" })),
    ["blocked", "change"],
  );
  assert.deepEqual([stored(), localStorage.length], [{ "b:save:9": "kept" }, 0]);
});
