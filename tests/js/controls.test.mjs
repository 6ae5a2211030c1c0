import assert from "node:assert/strict";
import { test } from "node:test";
import { showTimeLeft } from "../../rules_py/app/kit/clock.js";
import { fileEvent } from "../../rules_py/app/kit/files.js";
import { fold } from "../../rules_py/app/kit/kana.js";

const picker = (bytes) => ({ files: [new Blob([Uint8Array.from(bytes)])], dataset: { most: "6", into: "text" } });

test("a picked file is sent as text only if it is UTF-8 and within its limit", async () => {
  const files = [[0xef, 0xbb, 0xbf, 0xe7, 0x81, 0xaf], [0x93, 0x94], Array(7).fill(32)];
  const events = await Promise.all(files.map((it) => fileEvent(picker(it))));
  assert.deepEqual(
    events.map(({ action, value }) => `${action} ${value}`),
    ["file 灯", "bad-file unreadable", "bad-file large"],
  );
});

test("a countdown shows minutes and seconds, and then that it is over", (t) => {
  t.mock.method(Date, "now", () => 100_000);
  const shown = [165, 100].map((until) => {
    const countdown = { getAttribute: (name) => ({ "data-until": `${until}`, "data-over": "over" })[name] };
    return [showTimeLeft(countdown), countdown.textContent];
  });
  assert.deepEqual(shown, [
    [true, "1:05"],
    [false, "over"],
  ]);
});

test("text is compared in one width, case and kana", () => {
  assert.equal(fold("ＳＡＮﾁｪック"), "sanちぇっく");
});
