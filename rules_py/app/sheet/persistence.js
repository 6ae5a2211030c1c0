// The ways to keep saves safe: <rule-keeping> on the sheet, a notice if the browser may erase them, and
// a warning if it will not take them.

import { make } from "../kit/dom.js";
import { notify } from "../kit/notices.js";
import { lang } from "../kit/site.js";
import { RuleElement } from "../runtime/element.js";
import { isInstalled, isPersistent, lastExport, noteTold, persistence } from "../storage/persistence.js";
import { storage } from "../storage/storage.js";
import { exportAll } from "./backup.js";

const WORDS = {
  en: {
    risk: "This browser may erase your saves.",
    when: "Safari does after seven days without a visit.",
    safe: "This browser has agreed to keep your saves, unless you clear its data.",
    ways: "Export, keep a link or install",
    export: ["Export.", "One file holds every book’s saves, table’s rules and progress. Import it on any sheet."],
    link: ["Keep a link.", "“Link” on the sheet holds a copy of one save."],
    install: [
      "Install the site",
      "with “Add to Home Screen” in the share or browser menu. On an iPhone the app starts with storage of its own, so export first, and import there.",
    ],
    all: "Export all books",
    close: "Got it",
    last: "Last exported: ",
    never: "never",
    paste: "To import an export that was copied, paste it here",
    full: "This browser’s storage is full, so that change was not made. Export your saves, then make room: delete a save and remove it for good, or clear a log.",
    blocked:
      "This browser’s storage is blocked. You can play on, but your changes will be lost when you leave or reload this page. Export keeps a copy.",
    dismiss: "Close",
    nothing: "Nothing is saved here yet. To bring saves from a file, use Import.",
  },
  ja: {
    risk: "保存データが消えることがあります。",
    when: "Safariは、7日間開かないと自動で消去します。",
    safe: "ブラウザのデータを自分で消去しないかぎり、保存データは残ります。",
    ways: "書き出し・リンク・ホーム画面で残す",
    export: [
      "書き出す：",
      "すべての本のデータ・卓のルール・学習の記録が1つのファイルになります。どの本のシートからでも読み込めます。",
    ],
    link: ["リンクを控える：", "シートの「リンク」には、データ1件の写しが入っています。"],
    install: [
      "ホーム画面に追加する：",
      "共有メニューかブラウザのメニューから追加します。iPhoneではアプリの保存領域が別になるため、先に書き出し、アプリで読み込んでください。",
    ],
    all: "すべての本を書き出す",
    close: "閉じる",
    last: "最後の書き出し：",
    never: "まだありません",
    paste: "コピーした書き出しデータは、ここに貼り付けると読み込めます",
    full: "ブラウザの保存領域がいっぱいのため、この変更は行われませんでした。書き出してから、不要なデータの完全な削除やログの消去で空きを作ってください。",
    blocked:
      "ブラウザの保存領域を使えません。このまま遊べますが、ページを離れるか再読み込みすると変更は失われます。書き出して控えを残してください。",
    dismiss: "閉じる",
    nothing: "保存データがまだありません。ファイルから移すには「読み込み」を使います。",
  },
};
const words = WORDS[lang];
const SPACE = lang === "ja" ? "" : " ";

/** @param {Node[]} lead */
function waysOut(...lead) {
  const list = make("ul", "");
  for (const [way, how] of [words.export, words.link, ...(isInstalled() ? [] : [words.install])]) {
    list.appendChild(make("li", "")).append(make("b", "", way), SPACE, how);
  }
  const fold = make("details", "rb-ways-out");
  fold.append(make("summary", "", words.ways), ...lead, list);
  return fold;
}

/**
 * @param {string} className
 * @param {HTMLElement} status Where to say that there is nothing to export.
 */
function exportButton(className, status) {
  const button = Object.assign(make("button", className, words.all), { type: "button" });
  button.onclick = async () => {
    if (!(await exportAll())) status.textContent = words.nothing;
  };
  button.toggleAttribute("data-export-all");
  return button;
}

class Keeping extends RuleElement {
  #last = make("span", "rb-exported");
  #risk = make("p", "");

  #follow = async () => {
    const millis = lastExport(this.book);
    const when = millis && new Date(millis).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
    this.#last.replaceChildren(words.last, make("b", "", when || words.never));
    this.#risk.textContent = (await isPersistent()) ? words.safe : words.risk + SPACE + words.when;
  };

  connectedCallback() {
    const ways = waysOut(this.#risk);
    ways.append(make("label", "", words.paste, make("textarea", "rc-pasted-export")));
    this.replaceChildren(this.#last, exportButton("rc-button rc-quiet", this.#last), ways);
    this.listen(persistence, "change", this.#follow);
    this.listen(storage, "change", () => this.#last.textContent === words.nothing && this.#follow());
    this.#follow();
  }
}

customElements.define("rule-keeping", Keeping);

persistence.addEventListener("denied", () => {
  const message = make("p", "rb-runtime-message");
  message.setAttribute("role", "status");
  message.append(make("strong", "", words.risk), " ", words.when);
  notify("rb-may-erase", [message, waysOut(), exportButton("rb-runtime-button", message)], words.close, noteTold);
});

for (const fault of /** @type {const} */ (["full", "blocked"])) {
  storage.addEventListener(fault, () => {
    if (document.querySelector(".rc-storage-warning")) return;
    const [message, close] = [make("p", "", words[fault]), make("button", "rc-button", words.dismiss)];
    const warning = make("div", "rc-storage-warning", message, exportButton("rc-button", message), close);
    message.role = "alert";
    close.onclick = () => warning.remove();
    document.body.append(warning);
  });
}
