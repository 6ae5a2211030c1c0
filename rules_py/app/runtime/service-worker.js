// Serves one build from a cache. Files are kept under their hashes, so a new build downloads only what has changed, and
// the old one stays whole until the new one takes over. Workbox would not do: its precache is one fixed list, and ours
// grows with the languages that a reader opens.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
const CACHE = `rulebook:${ROOT}`;
/** The start of a key that records a language, or the lab, as one that the reader uses. */
const WANTED = `${ROOT}?wanted=`;
const NAMED_FOR_CONTENT = /(^|\/)assets\/(rulebook\/|javascripts\/bundle\.\w+\.min\.js$)/;
const DOWNLOADS_AT_ONCE = 3;
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

const NOT_KEPT = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Offline · オフライン</title><link rel="icon" href="data:,">
<body style="max-width: 30rem; margin: 14vh auto; padding: 0 1rem; font: 1.0625rem/1.7 system-ui; color-scheme: light dark">
<p lang="en">This page is not saved on this device. Open it again when you are online.
<p lang="ja">このページは端末に保存されていません。通信できるときに、もう一度開いてください。
<p><button onclick="history.back()" style="font: inherit; padding: 0.5rem 1rem">Back · 戻る</button>`;
const READ_IN = { en: "Read in English", ja: "日本語で読む" };

/** @param {string} path */
const addressOf = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");
/**
 * Chromium keeps compiled code only for a file that is stored under its own address, as one named for its content can be.
 * @param {string} path
 */
const keyOf = (path) =>
  NAMED_FOR_CONTENT.test(path)
    ? addressOf(path)
    : `${addressOf(path)}?${encodeURIComponent(FILES.get(path)?.[1] ?? "")}`;
/** @param {Cache} cache */
const keysIn = async (cache) => (await cache.keys()).map(({ url }) => url);

/**
 * Keeps a file only if it is this build's, whole. The browser's own cache is tried first, as it holds the runtime.
 * @param {Cache} cache
 * @param {string} path
 */
async function keep(cache, path) {
  /** @param {RequestCache} mode */
  const download = (mode) => fetch(addressOf(path), { cache: mode, integrity: `sha256-${FILES.get(path)?.[1]}` });
  await cache.put(keyOf(path), await download("default").catch(() => download("reload")));
}

/** Downloads what is missing of the languages that the reader uses. Rejects if any of it could not be had. */
async function fill() {
  const cache = await caches.open(CACHE);
  const kept = new Set(await keysIn(cache));
  const missing = [...FILES]
    .filter(([path, [group]]) => (group === "shared" || kept.has(WANTED + group)) && !kept.has(keyOf(path)))
    .map(([path]) => path)
    .values();
  const downloadInTurn = async () => {
    for (const path of missing) await keep(cache, path);
  };
  await Promise.all(Array.from({ length: DOWNLOADS_AT_ONCE }, downloadInTurn));
}

async function dropOtherBuilds() {
  const cache = await caches.open(CACHE);
  const current = new Set([...FILES.keys()].map(keyOf));
  const old = (await keysIn(cache)).filter((key) => !current.has(key) && !key.startsWith(WANTED));
  await Promise.all(old.map((key) => cache.delete(key)));
}

/** On an author's machine, the port may since have passed to a live preview, which has no service worker. */
async function retireIfWithdrawn() {
  const response = await fetch(location.href, { method: "HEAD", cache: "no-store" }).catch(() => undefined);
  if (response && !response.ok) await Promise.all([caches.delete(CACHE), worker.registration.unregister()]);
}

/**
 * Links to the page in a language that is kept, or else to a home page: an installed site may have nothing to go back to.
 * @param {string} path
 */
async function apology(path) {
  const kept = new Set(await keysIn(await caches.open(CACHE)));
  const page = path.replace(/^(ja|en)\//, "");
  const other = [page, `ja/${page}`, `en/${page}`, "", "ja/", "en/"].find((it) => kept.has(keyOf(it)));
  const lang = FILES.get(other ?? "")?.[0] === "ja" ? "ja" : "en";
  const link = other === undefined ? "" : `<p lang="${lang}"><a href="${addressOf(other)}">${READ_IN[lang]}</a>`;
  return new Response(NOT_KEPT + link, { status: 503, headers: { "Content-Type": "text/html" } });
}

/** @param {FetchEvent} event */
async function answer(event) {
  const { request } = event;
  const navigating = request.mode === "navigate";
  if (navigating && LOOPBACK) await retireIfWithdrawn();
  const address = request.url.replace(/[?#].*/s, "");
  const path = decodeURIComponent(address.slice(ROOT.length)).replace(/(^|\/)index\.html$/, "$1");
  if (navigating && FILES.has(`${path}/`)) return Response.redirect(`${address}/`);
  const kept = await caches.match(keyOf(path), { cacheName: CACHE, ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request).catch(() => undefined);
  if (response?.ok && ["used", "lab"].includes(FILES.get(path)?.[0] ?? "")) {
    const arrived = response.clone().blob();
    event.waitUntil(arrived.then(async () => keep(await caches.open(CACHE), path)).catch(console.warn));
  }
  return response ?? (navigating ? apology(path) : Response.error());
}

/**
 * Answers with whether each of the site's languages is now whole, even if a download has failed.
 * @param {ExtendableMessageEvent} event
 */
async function keepLanguage({ data, source }) {
  const cache = await caches.open(CACHE);
  await cache.put(WANTED + data.keep, new Response());
  await fill().catch(console.warn);
  const kept = new Set(await keysIn(cache));
  const lacking = new Set([...FILES].filter(([path]) => !kept.has(keyOf(path))).map(([, [group]]) => group));
  const languages = [...FILES.values()].map(([group]) => group).filter((it) => it !== "shared" && it !== "used");
  const whole = Object.fromEntries(languages.map((it) => [it, !lacking.has(it) && !lacking.has("shared")]));
  source?.postMessage({ asked: data.keep, whole });
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data.keep ? keepLanguage(event).catch(console.warn) : worker.skipWaiting()),
);
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  // Whatever goes wrong here, such as storage being refused, the network may still have the file.
  if (method === "GET" && url.startsWith(ROOT)) event.respondWith(answer(event).catch(() => fetch(event.request)));
});
