// <rule-offline>: says whether the site is ready offline, and offers to keep its other language too.

import { make } from "../kit/dom.js";
import { hasNotice, notify } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { lang, root } from "../kit/site.js";
import { note, noted } from "../storage/notes.js";

const WORDS = {
  en: {
    ready: "Ready offline, in English.",
    both: "Ready offline, in English and Japanese.",
    only: "Ready offline.",
    keeping: "Saving the site for offline use…",
    failed: "Not ready offline: the download did not finish.",
    other: "Keep Japanese too",
    keepingOther: "Saving Japanese…",
    failedOther: "Japanese could not be downloaded.",
    retry: "Try again",
    close: "Got it",
  },
  ja: {
    ready: "日本語版はオフラインでも使えます。",
    both: "日本語版も英語版も、オフラインで使えます。",
    only: "オフラインでも使えます。",
    keeping: "オフライン用に保存しています…",
    failed: "ダウンロードが完了せず、オフラインではまだ使えません。",
    other: "英語版も保存する",
    keepingOther: "英語版を保存しています…",
    failedOther: "英語版をダウンロードできませんでした。",
    retry: "再試行",
    close: "閉じる",
  },
};
const words = WORDS[lang];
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
  if (!whole[lang]) return asked[lang] === "answered" ? [words.failed, [words.retry, lang]] : [words.keeping];
  if (whole[OTHER] !== false) return [whole[OTHER] ? words.both : words.only];
  if (asked[OTHER] === "waiting") return [`${words.ready} ${words.keepingOther}`];
  if (asked[OTHER] === "answered") return [`${words.ready} ${words.failedOther}`, [words.retry, OTHER]];
  return [words.ready, [words.other, OTHER]];
}

/** @param {Element} place */
function show(place) {
  if (!asked[lang]) return;
  const [message, offer] = state();
  place.replaceChildren(make("p", "rb-runtime-message", message));
  if (offer) place.appendChild(make("button", "rb-runtime-button", offer[0])).onclick = () => want(offer[1]);
}

const showAll = () => document.querySelectorAll("rule-offline").forEach(show);

/** Once, on a page that is for reading, and never in place of a warning. The menu and the footer always say it. */
function announce() {
  if (isAnnounced || !whole[lang] || noted(KEY).told) return;
  if (hasNotice() || document.querySelector("rule-play, rule-create, rule-sheet")) return;
  isAnnounced = true;
  const line = make("rule-offline", "");
  line.setAttribute("role", "status");
  note(KEY, { told: true });
  const close = notify("rb-kept", [line], words.close, () => {});
  whenShown(close);
  setTimeout(() => asked[OTHER] || close(), NOTICE_MILLISECONDS);
}

class Offline extends HTMLElement {
  connectedCallback() {
    show(this);
  }
}

customElements.define("rule-offline", Offline);
whenShown(announce);
