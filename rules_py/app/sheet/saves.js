// <rule-printout>, <rule-chooser> and <rule-log>: what a book keeps in the browser.

import { LiveElement } from "../runtime/live.js";
import { read, storage } from "../storage/storage.js";

class Printout extends LiveElement {
  /** @param {string} key */
  needs(key) {
    if (key.startsWith("save:")) return key === `save:${read(this.book, "chosen")}`;
    return key === "chosen" || key.startsWith("switch:");
  }
}

class Chooser extends LiveElement {
  /** @param {string} key */
  needs(key) {
    return key === "chosen" || key.startsWith("save:");
  }
}

class Log extends LiveElement {
  /** @param {string} key */
  needs(key) {
    return key.startsWith("log:");
  }
}

customElements.define("rule-printout", Printout);
customElements.define("rule-chooser", Chooser);
customElements.define("rule-log", Log);

const REFUSED = {
  en: [
    "This browser's storage is full or blocked, so your latest changes will be lost when you close or reload the page. The calculators still work, and Export on the sheet page keeps a copy.",
    "Close",
  ],
  ja: [
    "ブラウザの保存領域がいっぱいか、使用が許可されていません。最新の変更は、ページを閉じるか再読み込みすると失われます。計算機はそのまま使えます。シートのページの「書き出し」で控えを保存してください。",
    "閉じる",
  ],
};

storage.addEventListener("refused", () => {
  if (document.querySelector(".rc-storage-warning")) return;
  const [words, close] = REFUSED[document.documentElement.lang === "ja" ? "ja" : "en"];
  const warning = Object.assign(document.createElement("div"), { className: "rc-storage-warning", role: "alert" });
  const button = Object.assign(document.createElement("button"), { className: "rc-button", textContent: close });
  button.onclick = () => warning.remove();
  warning.append(words, button);
  document.body.append(warning);
});
