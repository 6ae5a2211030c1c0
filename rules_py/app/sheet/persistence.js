// The ways to keep saves safe: <rule-keeping> on the sheet, a notice if the browser may erase them, and a warning if it
// will not take them.

import { make } from "../kit/dom.js";
import { button, message, notify } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { lang, say } from "../kit/site.js";
import { RuleElement } from "../runtime/element.js";
import { isInstalled, isPersistent, lastExport, noteTold, persistence } from "../storage/persistence.js";
import { storage } from "../storage/storage.js";
import { exportAll } from "./backup.js";

const SPACE = say(" ", "");
const RISK = say("This browser may erase your saves.", "保存データが消えることがあります。");
const WHEN = say("Safari does after seven days without a visit.", "Safariは、7日間開かないと自動で消去します。");
const SAFE = say(
  "This browser has agreed to keep your saves, unless you clear its data.",
  "ブラウザのデータを自分で消去しないかぎり、保存データは残ります。",
);
const NOTHING = say(
  "Nothing is saved here yet. To bring saves from a file, use Import.",
  "保存データがまだありません。ファイルから移すには「読み込み」を使います。",
);
const WAYS = {
  [say("Export.", "書き出す：")]: say(
    "One file holds every book’s saves, table’s rules and progress, and your notebooks and edited cells. Import it on any sheet.",
    "すべての本のデータ・卓のルール・学習の記録と、ラボのノートブック・編集したセルが1つのファイルになります。どの本のシートからでも読み込めます。",
  ),
  [say("Keep a link.", "リンクを控える：")]: say(
    "“Link” on the sheet holds a copy of one save.",
    "シートの「リンク」には、データ1件の写しが入っています。",
  ),
  [say("Install the site", "ホーム画面に追加する：")]: say(
    "with “Add to Home Screen” in the share or browser menu. On an iPhone the app starts with storage of its own, so export first, and import there.",
    "共有メニューかブラウザのメニューから追加します。iPhoneではアプリの保存領域が別になるため、先に書き出し、アプリで読み込んでください。",
  ),
};
const WARNINGS = {
  full: say(
    "This browser’s storage is full, so that change was not made. Export your saves, then make room: delete a save and remove it for good, or clear a log.",
    "ブラウザの保存領域がいっぱいのため、この変更は行われませんでした。書き出してから、不要なデータの完全な削除やログの消去で空きを作ってください。",
  ),
  blocked: say(
    "This browser’s storage is blocked. You can play on, but your changes will be lost when you leave the site, reload or change language. Export keeps a copy.",
    "ブラウザの保存領域を使えません。このまま遊べますが、サイトを離れたり、再読み込みや言語の切り替えをしたりすると、変更は失われます。書き出して控えを残してください。",
  ),
};

/** @param {Node[]} lead */
function waysOut(...lead) {
  const ways = Object.entries(WAYS).map(([way, how]) => make("li", "", make("b", "", way), SPACE, how));
  const summary = make("summary", "", say("Export, keep a link or install", "書き出し・リンク・ホーム画面で残す"));
  return make(
    "details",
    "rb-ways-out",
    summary,
    ...lead,
    make("ul", "", ...ways.slice(0, isInstalled() ? -1 : undefined)),
  );
}

/** @param {HTMLElement} status Where to say that there is nothing to export. */
function exportButton(status) {
  const press = async () => (await exportAll()) || status.replaceChildren(NOTHING);
  const made = button(say("Export all books", "すべての本を書き出す"), press);
  made.toggleAttribute("data-export-all");
  return made;
}

class Keeping extends RuleElement {
  connectedCallback() {
    const [last, risk] = [make("span", "rb-exported"), make("p", "")];
    const follow = async () => {
      const millis = lastExport(this.book);
      const when = millis && new Date(millis).toLocaleString(lang, { dateStyle: "medium", timeStyle: "short" });
      last.replaceChildren(
        say("Last exported: ", "最後の書き出し："),
        make("b", "", when || say("never", "まだありません")),
      );
      risk.textContent = (await isPersistent()) ? SAFE : RISK + SPACE + WHEN;
    };
    const paste = say(
      "To import an export that was copied, paste it here",
      "コピーした書き出しデータは、ここに貼り付けると読み込めます",
    );
    const ways = waysOut(risk);
    ways.append(make("label", "", paste, make("textarea", "rc-pasted-export")));
    this.replaceChildren(last, Object.assign(exportButton(last), { className: "rc-button rc-quiet" }), ways);
    this.listen(persistence, "change", follow);
    this.listen(storage, "change", () => last.textContent === NOTHING && follow());
    follow();
  }
}

customElements.define("rule-keeping", Keeping);

persistence.addEventListener("denied", () => {
  const words = message("status", RISK, WHEN);
  notify("rb-may-erase", [words, waysOut(), exportButton(words)], noteTold);
});

/** @type {HTMLElement | undefined} */
let refusal;
storage.addEventListener("full", () => {
  const words = message("alert", "", WARNINGS.full);
  const close = button(say("Close", "閉じる"), () => refusal?.remove());
  refusal?.remove();
  refusal = make("div", "rb-runtime-notice rc-storage-warning rb-refused", words, exportButton(words), close);
  document.body.append(refusal);
});

// Once on each page, since play goes on beside it.
let isWarned = false;
whenShown(() => {
  isWarned = false;
});
storage.addEventListener("blocked", () => {
  const words = message("alert", "", WARNINGS.blocked);
  if (!isWarned) notify("rc-storage-warning", [words, exportButton(words)]);
  isWarned = true;
});
