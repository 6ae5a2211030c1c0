// Shows the reader what the runtime is doing: a quiet sign while it starts, and a notice when it fails.

import { make } from "../kit/dom.js";
import { box, button, message } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { say } from "../kit/site.js";
import { dismiss, runtime, start, status } from "./runtime.js";

const FAULTS = {
  file: say(
    "The calculators cannot start on a page opened from a file. Open the site through a web server.",
    "ファイルとして開いたページでは、計算機を起動できません。ウェブサーバーから開いてください。",
  ),
  missing: say(
    "The calculators could not be downloaded. Check your connection, or reload if the site has been updated.",
    "計算機をダウンロードできませんでした。通信状態を確かめるか、サイトが更新された場合はページを再読み込みしてください。",
  ),
  damaged: say("The calculators’ download was cut short.", "計算機のダウンロードが途中で切れました。"),
  stalled: say(
    "The calculators’ download has stalled. Check your connection.",
    "計算機のダウンロードが止まっています。通信状態を確かめてください。",
  ),
  crashed: say("The calculators stopped because of an error.", "エラーのため、計算機が停止しました。"),
  runaway: say(
    "A calculation took too long and was stopped. Change the numbers to go on.",
    "時間がかかりすぎたため、計算を中止しました。数値を変えると続けられます。",
  ),
};
const SAFE = say(
  "You can still read everything, and what you typed is kept.",
  "本文はそのまま読めます。入力した内容も残っています。",
);

const sign = box.appendChild(Object.assign(make("p", "rb-runtime-sign"), { role: "status" }));
const notice = box.appendChild(make("div", "rb-runtime-notice"));
/** @type {typeof status.fault} */
let told;

function show() {
  const { phase, waiting, fault } = status;
  document.documentElement.dataset.runtime = phase;
  const signText = waiting && !fault ? say("Starting the calculators…", "計算機を準備しています…") : "";
  if (sign.textContent !== signText) sign.textContent = signText;
  sign.toggleAttribute("data-aloft", Boolean(signText && document.querySelector("rule-play:not([data-scene])")));
  if (fault === told) return;
  told = fault;
  const ways = [button(say("Try again", "再試行"), start, "retry"), button(say("Close", "閉じる"), dismiss, "close")];
  notice.replaceChildren(...(fault ? [message("alert", FAULTS[fault], SAFE), ...ways] : []));
}

runtime.addEventListener("status", show);
whenShown(show);
// A fault of one call is over once the reader has moved on to other numbers.
document.addEventListener("input", () => status.phase !== "failed" && status.fault !== "stalled" && dismiss(), true);
show();
