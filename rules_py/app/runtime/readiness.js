// <rule-offline>: says whether the site is ready offline, and offers to keep its other language too.

import { make } from "../kit/dom.js";
import { button, hasNotice, message, notify } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { lang, root, say } from "../kit/site.js";
import { note, noted } from "../storage/notes.js";
import { RuleElement } from "./element.js";

const OTHER = lang === "ja" ? "en" : "ja";
const KEY = `rulebook-offline:${root.pathname}`;
const NOTICE_MILLISECONDS = 12_000;

/** @type {Record<string, boolean>} Whether each of the site's languages is whole on this device. */
let whole = {};
/** @type {Record<string, "waiting" | "answered">} The languages that this page has asked for. */
const asked = {};
let isAnnounced = false;

/** @param {string} language */
export async function want(language) {
  const { active } = await navigator.serviceWorker.ready;
  asked[language] = "waiting";
  active?.postMessage({ keep: language });
  showAll();
}

/** @param {{asked: string, whole: Record<string, boolean>}} report The service worker's. */
export function heard(report) {
  asked[report.asked] = "answered";
  whole = report.whole;
  showAll();
  if (!whole[lang]) return;
  document.documentElement.setAttribute("data-offline", "ready");
  announce();
}

/** @returns {[message: string, offer?: [label: string, language: string]]} */
function state() {
  const [ready, retry] = [
    say("Ready offline, in English.", "日本語版はオフラインでも使えます。"),
    say("Try again", "再試行"),
  ];
  const failed = say(
    "Not ready offline: the download did not finish.",
    "ダウンロードが完了せず、オフラインではまだ使えません。",
  );
  if (!whole[lang] && asked[lang] === "answered") return [failed, [retry, lang]];
  if (!whole[lang]) return [say("Saving the site for offline use…", "オフライン用に保存しています…")];
  if (whole[OTHER])
    return [say("Ready offline, in English and Japanese.", "日本語版も英語版も、オフラインで使えます。")];
  if (whole[OTHER] === undefined) return [say("Ready offline.", "オフラインでも使えます。")];
  if (!asked[OTHER]) return [ready, [say("Keep Japanese too", "英語版も保存する"), OTHER]];
  if (asked[OTHER] === "waiting") return [`${ready} ${say("Saving Japanese…", "英語版を保存しています…")}`];
  return [
    `${ready} ${say("Japanese could not be downloaded.", "英語版をダウンロードできませんでした。")}`,
    [retry, OTHER],
  ];
}

/** @param {Element} place */
function show(place) {
  if (!asked[lang]) return;
  const [words, offer] = state();
  place.replaceChildren(message(null, "", words), ...(offer ? [button(offer[0], () => want(offer[1]))] : []));
}

const showAll = () => document.querySelectorAll("rule-offline").forEach(show);

/** Once, on a page that is for reading, and never in place of a warning. The menu and the footer always say it. */
function announce() {
  if (isAnnounced || !whole[lang] || noted(KEY).told) return;
  if (hasNotice() || document.querySelector("rule-play, rule-create, rule-sheet")) return;
  isAnnounced = true;
  note(KEY, { told: true });
  const close = notify("rb-kept", [Object.assign(make("rule-offline", ""), { role: "status" })]);
  whenShown(close);
  setTimeout(() => asked[OTHER] || close(), NOTICE_MILLISECONDS);
}

class Offline extends RuleElement {
  connectedCallback() {
    show(this);
  }
}

customElements.define("rule-offline", Offline);
whenShown(announce);
