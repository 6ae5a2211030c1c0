// Has the service worker keep this language for offline use, and offers each new build once it has been downloaded.

import { make } from "../kit/dom.js";
import { button, message, putAside } from "../kit/notices.js";
import { whenShown } from "../kit/pages.js";
import { lang, root, say } from "../kit/site.js";
import { heard, want } from "./readiness.js";
import { runtime, status } from "./runtime.js";

const workers = navigator.serviceWorker;
const notice = make("div", "rb-runtime-notice rb-update");
const place = () => putAside(notice);

/** @param {ServiceWorkerRegistration} registration */
function offer(registration) {
  const update = () => {
    workers.addEventListener("controllerchange", () => location.reload());
    // Nothing is waiting if another tab has already taken the update.
    if (registration.waiting && workers.controller) registration.waiting.postMessage({});
    else location.reload();
  };
  const stop = whenShown(place);
  const ready = say("A new version of this site is ready.", "本サイトの新しい版があります。");
  const safe = say(
    "Updating reloads the page. Your saves are kept.",
    "更新するとページを読み込み直します。保存したデータは残ります。",
  );
  const later = button(say("Later", "あとで"), () => {
    stop();
    notice.remove();
  });
  notice.replaceChildren(message("alert", ready, safe), button(say("Update", "更新する"), update, "update"), later);
  place();
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdates(registration) {
  // A page that no worker controls came from the network, and so is already the newest.
  const offerIfWaiting = () => registration.waiting && registration.active && workers.controller && offer(registration);
  const follow = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.onupdatefound = follow;
  follow();
  offerIfWaiting();
  // An installed site may stay open for weeks without loading a page.
  document.onvisibilitychange = () => document.hidden || registration.update().catch(() => {});
}

async function keep() {
  const registration = await workers.register(`${root}sw.js`);
  // A browser that blocks service workers may give nothing rather than an error.
  if (!registration) return;
  if (!workers.controller) watchForUpdates(registration);
  await want(lang);
}

/** Settles once downloading the rest of the site can no longer hold up the first answer. */
function firstAnswer() {
  return new Promise((resolve) => {
    const check = () => {
      const awaited =
        document.querySelector("rule-calculator") && !document.querySelector("rule-calculator[data-live]");
      if (status.phase !== "ready" || awaited) return;
      observer.disconnect();
      resolve(undefined);
    };
    const observer = new MutationObserver(check);
    runtime.addEventListener(
      "ready",
      () => {
        observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-live"] });
        check();
      },
      { once: true },
    );
  });
}

if (workers && location.protocol !== "file:" && !document.querySelector("meta[name=rulebook-preview]")) {
  workers.onmessage = ({ data }) => heard(data);
  // Without waiting for Python: an update may be just what a failing runtime needs.
  if (workers.controller) workers.ready.then(watchForUpdates);
  firstAnswer().then(() => {
    const attempt = () => keep().catch(console.warn);
    addEventListener("online", attempt);
    attempt();
  });
}
