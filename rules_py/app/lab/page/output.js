// The frame under a cell, as the page holds it. The page hears only its height, and which link was pressed.

import { root, say } from "../../kit/site.js";
import { go } from "./buttons.js";
import { newFrame, textOf } from "./frames.js";

/** @typedef {{look?: {theme: string, style: string}, ended: boolean}} Order With a port, that is its new output. */

const MOST_PIXELS = 20_000;
const page = document.documentElement;

/** @type {{script: string, body: string} | undefined} */
let contents;

/** Fetches what every frame is made of. */
export async function prepareOutputs() {
  if (contents) return;
  const sheets = [...document.querySelectorAll("link[rel=stylesheet]")].flatMap((it) =>
    it instanceof HTMLLinkElement && it.href.startsWith(root.href) ? [it.href] : [],
  );
  const [script, ...styles] = await Promise.all([LAB.output, ...sheets, LAB.outputStyle].map(textOf));
  const body = `${styles.map((it) => `<style>${it}</style>`).join("")}<article class="md-typeset"><output></output></article>`;
  contents = { script, body };
}

/**
 * Goes to a page of this site, and nowhere else. A cell's links are written as from a walk-through of their book.
 * @param {HTMLElement} frame
 * @param {{href: string, book?: string}} link
 */
function follow(frame, { href, book }) {
  const books = frame.closest("[data-books]")?.getAttribute("data-books");
  const home = books ? new Map(Object.entries(JSON.parse(books))).get(book ?? "") : "../";
  if (!home || !href.startsWith("../")) return;
  const { origin, pathname, hash } = new URL(home + href.slice("../".length), location.href);
  if ((origin + pathname).startsWith(root.href)) go(origin + pathname + hash);
}

export class Output {
  #ended = false;
  #port;
  #theme = new MutationObserver(() => this.#tell());

  constructor() {
    const policy = "style-src 'unsafe-inline'; img-src data:";
    const { frame, port } = newFrame({ script: "", ...contents, policy });
    this.frame = Object.assign(frame, { title: say("The cell’s output", "セルの出力"), allow: "clipboard-write *" });
    this.#port = port;
    port.onmessage = ({ data }) => {
      if (typeof data.href === "string") follow(frame, data);
      else if (data.height) frame.style.height = `${Math.min(data.height, MOST_PIXELS)}px`;
    };
    this.#theme.observe(page, { attributeFilter: ["data-theme"] });
  }

  /** @param {MessagePort[]} ports */
  #tell(...ports) {
    const own = getComputedStyle(page);
    const style = `font-size: ${own.fontSize}; --rb-accent: ${own.getPropertyValue("--rb-accent")}`;
    /** @type {Order} */
    const order = { look: { theme: page.dataset.theme ?? "", style }, ended: this.#ended };
    this.#port.postMessage(order, ports);
  }

  /** @param {MessagePort} port Brings what is to replace all that it shows. */
  show(port) {
    this.#ended = false;
    this.#tell(port);
  }

  /** The Python that drew it has gone, so its forms can no longer answer. */
  end() {
    this.#ended = true;
    this.#tell();
  }

  remove() {
    this.#theme.disconnect();
    this.#port.close();
    this.frame.remove();
  }
}
