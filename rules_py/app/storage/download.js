// Hands the reader a file. A page cannot tell whether a download worked, so other ways to take it are offered too.

import { saveFile } from "../kit/files.js";
import { button, message, notify } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { say } from "../kit/site.js";
import { noteExport } from "./persistence.js";

// The browsers within these apps are known to ignore a download.
const IN_AN_APP = /\bLine\/|\bFBA[NV]\/|Instagram|; wv\)/.test(navigator.userAgent);

/** @param {{name: string, text: string, books?: string[], warning?: string}} file `books` are those that it backs up. */
export function download({ name, text, books = [], warning = "" }) {
  saveFile(new File([text], name, { type: "application/json" }));
  if (!IN_AN_APP) noteExport(...books);

  const lead = IN_AN_APP
    ? say("This app may not save files.", "このアプリではファイルを保存できないことがあります。")
    : say("No file?", "ファイルが保存されませんか？");
  const how = say("Share or copy its text instead.", "代わりに、内容を共有またはコピーできます。");
  const words = message("status", warning, `${lead} ${how}`);
  const failed = () => words.replaceChildren(say("That did not go through.", "完了しませんでした。"));
  const taken = () => {
    noteExport(...books);
    words.textContent = say(
      "Done. Keep it somewhere safe: Import takes the file, and the sheet takes its text too.",
      "完了しました。安全な場所に保管してください。「読み込み」か、シートへの貼り付けで戻せます。",
    );
  };
  // Chromium shares no JSON file, but does share the same as text.
  const files = [new File([text], `${name}.txt`, { type: "text/plain" })];
  const share = () => navigator.share(navigator.canShare?.({ files }) ? { files } : { text });
  const copy = async () => navigator.clipboard.writeText(text);
  const ways = [button(say("Copy", "コピー"), () => copy().then(taken, failed))];
  if ("share" in navigator) ways.unshift(button(say("Share", "共有"), () => share().then(taken, failed)));
  whenShown(notify("rb-downloaded", [words, ...ways]));
}
