// Hands the reader a file. A page cannot tell whether a download worked, so other ways to take it are offered too.

import { make } from "../kit/dom.js";
import { notify } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { say } from "../kit/site.js";
import { noteExport } from "./persistence.js";

// The browsers within these apps are known to ignore a download.
const IN_AN_APP = /\bLine\/|\bFBA[NV]\/|Instagram|; wv\)/.test(navigator.userAgent);

/** @param {{name: string, text: string, books?: string[], warning?: string}} file `books` are those that it backs up. */
export function download({ name, text, books = [], warning }) {
  const file = new File([text], name, { type: "application/json" });
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (!IN_AN_APP) noteExport(...books);

  const lead = IN_AN_APP
    ? say("This app may not save files.", "このアプリではファイルを保存できないことがあります。")
    : say("No file?", "ファイルが保存されませんか？");
  const how = say("Share or copy its text instead.", "代わりに、内容を共有またはコピーできます。");
  const message = make("p", "rb-runtime-message", ...(warning ? [make("strong", "", warning)] : []), `${lead} ${how}`);
  message.role = "status";
  /** @param {string} label @param {() => Promise<void>} take */
  const way = (label, take) => {
    const button = make("button", "rb-runtime-button", label);
    button.onclick = async () => {
      try {
        await take();
      } catch {
        message.textContent = say("That did not go through.", "完了しませんでした。");
        return;
      }
      noteExport(...books);
      message.textContent = say(
        "Done. Keep it somewhere safe: Import takes the file, and the sheet takes its text too.",
        "完了しました。安全な場所に保管してください。「読み込み」か、シートへの貼り付けで戻せます。",
      );
    };
    return button;
  };
  // Chromium shares no JSON file, but does share the same as text.
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  const share = () => navigator.share(navigator.canShare?.({ files }) ? { files } : { text });
  const ways = [
    ...("share" in navigator ? [way(say("Share", "共有"), share)] : []),
    way(say("Copy", "コピー"), () => navigator.clipboard.writeText(text)),
  ];
  whenShown(notify("rb-downloaded", [message, ...ways], say("Close", "閉じる"), () => {}));
}
