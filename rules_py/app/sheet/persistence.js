// The ways to keep saves safe: <rule-keeping> on the sheet, and a notice, shown once, if the browser may erase them.

import { notify } from "../kit/notices.js";
import { lang } from "../kit/site.js";
import { element } from "../runtime/status.js";
import { exportAll } from "../storage/backup.js";
import { isInstalled, isPersistent, lastExport, lasting, noteTold } from "../storage/persistence.js";
import { storage } from "../storage/storage.js";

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
    nothing: "保存データがまだありません。ファイルから移すには「読み込み」を使います。",
  },
};
const words = WORDS[lang];
const SPACE = lang === "ja" ? "" : " ";

/** @param {Node[]} lead */
function waysOut(...lead) {
  const list = element("ul", "");
  for (const [way, how] of [words.export, words.link, ...(isInstalled() ? [] : [words.install])]) {
    list.appendChild(element("li", "")).append(element("b", "", way), SPACE, how);
  }
  const fold = element("details", "rb-ways-out");
  fold.append(element("summary", "", words.ways), ...lead, list);
  return fold;
}

/**
 * @param {string} className
 * @param {HTMLElement} status Where to say that there is nothing to export.
 */
function exportButton(className, status) {
  const button = Object.assign(element("button", className, words.all), { type: "button" });
  button.onclick = () => {
    if (!exportAll()) status.textContent = words.nothing;
  };
  button.toggleAttribute("data-export-all");
  return button;
}

class Keeping extends HTMLElement {
  #last = element("span", "rb-exported");
  #risk = element("p", "");

  #follow = async () => {
    const millis = lastExport(this.dataset.of ?? "");
    const when = millis && new Date(millis).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
    this.#last.replaceChildren(words.last, element("b", "", when || words.never));
    this.#risk.textContent = (await isPersistent()) ? words.safe : words.risk + SPACE + words.when;
  };

  #unsay = () => this.#last.textContent === words.nothing && this.#follow();

  connectedCallback() {
    this.replaceChildren(this.#last, exportButton("rc-button rc-quiet", this.#last), waysOut(this.#risk));
    lasting.addEventListener("change", this.#follow);
    storage.addEventListener("change", this.#unsay);
    this.#follow();
  }

  disconnectedCallback() {
    lasting.removeEventListener("change", this.#follow);
    storage.removeEventListener("change", this.#unsay);
  }
}

customElements.define("rule-keeping", Keeping);

lasting.addEventListener("denied", () => {
  const message = element("p", "rb-runtime-message");
  message.setAttribute("role", "status");
  message.append(element("strong", "", words.risk), " ", words.when);
  notify("rb-may-erase", [message, waysOut(), exportButton("rb-runtime-button", message)], words.close, noteTold);
});
