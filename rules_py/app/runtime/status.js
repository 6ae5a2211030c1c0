// Shows the reader what the runtime is doing: a quiet sign while it starts, and a notice when it fails.

import { make } from "../kit/dom.js";
import { box } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { lang } from "../kit/site.js";
import { dismiss, runtime, start, status } from "./runtime.js";

const WORDS = {
  en: {
    starting: "Starting the calculators…",
    retry: "Try again",
    close: "Close",
    safe: "You can still read everything, and what you typed is kept.",
    file: "The calculators cannot start on a page opened from a file. Open the site through a web server.",
    missing: "The calculators could not be downloaded. Check your connection, or reload if the site has been updated.",
    damaged: "The calculators’ download was cut short.",
    stalled: "The calculators’ download has stalled. Check your connection.",
    crashed: "The calculators stopped because of an error.",
    runaway: "A calculation took too long and was stopped. Change the numbers to go on.",
  },
  ja: {
    starting: "計算機を準備しています…",
    retry: "再試行",
    close: "閉じる",
    safe: "本文はそのまま読めます。入力した内容も残っています。",
    file: "ファイルとして開いたページでは、計算機を起動できません。ウェブサーバーから開いてください。",
    missing:
      "計算機をダウンロードできませんでした。通信状態を確かめるか、サイトが更新された場合はページを再読み込みしてください。",
    damaged: "計算機のダウンロードが途中で切れました。",
    stalled: "計算機のダウンロードが止まっています。通信状態を確かめてください。",
    crashed: "エラーのため、計算機が停止しました。",
    runaway: "時間がかかりすぎたため、計算を中止しました。数値を変えると続けられます。",
  },
};

const words = WORDS[lang];

const sign = box.appendChild(make("p", "rb-runtime-sign"));
const notice = box.appendChild(make("div", "rb-runtime-notice"));
sign.setAttribute("role", "status");

/**
 * @param {"retry" | "close"} action
 * @param {() => void} onClick
 */
function button(action, onClick) {
  const made = make("button", "rb-runtime-button", words[action]);
  made.dataset.action = action;
  made.addEventListener("click", () => onClick());
  return made;
}

function show() {
  const { phase, waiting, fault } = status;
  document.documentElement.dataset.runtime = phase;
  const signText = waiting && !fault ? words.starting : "";
  if (sign.textContent !== signText) sign.textContent = signText;
  sign.toggleAttribute("data-aloft", Boolean(signText && document.querySelector("rule-play:not([data-scene])")));
  if (fault === notice.dataset.fault) return;
  if (fault) {
    const message = make("p", "rb-runtime-message");
    message.setAttribute("role", "alert");
    message.append(make("strong", "", words[fault]), " ", words.safe);
    notice.dataset.fault = fault;
    notice.replaceChildren(message, button("retry", start), button("close", dismiss));
  } else {
    delete notice.dataset.fault;
    notice.replaceChildren();
  }
}

runtime.addEventListener("status", show);
whenShown(show);
// A fault of one call is over once the reader has moved on to other numbers.
document.addEventListener("input", () => status.phase !== "failed" && status.fault !== "stalled" && dismiss(), true);
show();
