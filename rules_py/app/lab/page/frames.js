// The sandbox. A frame of no origin cannot reach the site's storage or caches, and its policy denies it the network.

import { lang, root } from "../../kit/site.js";

/** @param {string} address */
export async function downloaded(address) {
  const response = await fetch(new URL(address, `${root}assets/rulebook/`));
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  return response;
}

/** @param {string} address */
export const textOf = async (address) => (await downloaded(address)).text();

/**
 * Makes a frame in which only this script runs. Once it is on the page, it is sent `message`, which may be a promise,
 * with the returned port's other end.
 * @param {{script: string, scripts?: string, policy: string, body?: string, message?: unknown}} contents `scripts` and
 *   `policy` are what else its policy allows.
 */
export function newFrame({ script, scripts = "", policy, body = "", message }) {
  const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
  const whole = `default-src 'none'; base-uri 'none'; form-action 'none'; script-src 'nonce-${nonce}' ${scripts}; ${policy}`;
  const frame = document.createElement("iframe");
  // Without forms, Enter in a calculator would not even be heard. The policy keeps them from going anywhere.
  frame.sandbox.add("allow-scripts", "allow-forms");
  frame.srcdoc = `<!doctype html><html lang="${lang}" class="js"><meta http-equiv="Content-Security-Policy" content="${whole}">
<meta http-equiv="x-dns-prefetch-control" content="off"><body>${body}<script nonce="${nonce}">${script}</script>`;
  const { port1, port2 } = new MessageChannel();
  const send = (/** @type {unknown} */ it) => frame.contentWindow?.postMessage(it, "*", [port2]);
  frame.addEventListener("load", () => Promise.resolve(message).then(send, console.warn), { once: true });
  return { frame, port: port1 };
}
