// <rule-cell>: an editor, and what its Python drew. A walk-through's is built with its code, and keeps its own edit.

import { make } from "../../kit/dom.js";
import { say } from "../../kit/site.js";
import { editsKey, keep, kept, NOT_KEPT } from "../../storage/cells.js";
import { button, iconButton } from "./buttons.js";
import { newEditor } from "./editor.js";
import { Output } from "./output.js";
import { Session } from "./session.js";
import { rendered } from "./text.js";

const STATES = {
  idle: "",
  starting: say("Starting Python…", "Pythonを準備しています…"),
  running: say("Running…", "実行中…"),
  done: say("Done", "実行しました"),
  failed: say("Ended with an error", "エラーで終了しました"),
  stopped: say("Stopped", "停止しました"),
  crashed: say("Python ran out of room and was ended", "メモリーが足りず、Pythonを終了しました"),
  missing: say(
    "Python could not be downloaded. Check your connection.",
    "Pythonをダウンロードできませんでした。通信状態を確かめてください。",
  ),
  orphaned: say("Python was stopped. Run this again to use it.", "Pythonを停止しました。使うには実行し直します。"),
};
// A form in the output that takes longer than this to answer can be stopped too.
const SLOW_MILLISECONDS = 500;

/** @type {WeakMap<Element, Session>} */
const sessions = new WeakMap();

/** @param {Element} within The element whose children are a notebook's cells. */
export function sessionOf(within) {
  if (!sessions.has(within)) sessions.set(within, new Session(within));
  return /** @type {Session} */ (sessions.get(within));
}

export class Cell extends HTMLElement {
  /** @type {import("@codemirror/view").EditorView | undefined} */
  #editor;
  /** @type {Session | undefined} */
  #session;
  /** @type {Output | undefined} */
  #output;
  /** Its text as it was built or opened. */
  #first = this.querySelector("code")?.textContent?.trimEnd() ?? "";
  #status = Object.assign(make("span", "rb-cell-status"), { role: "status" });
  #warning = Object.assign(make("p", "rc-error"), { role: "alert" });
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #slow;
  /** What a text cell shows while it is not being edited. */
  #text = make("div", "rb-cell-text");
  #connection = new AbortController();
  #isFollowing = false;
  /** @type {HTMLElement[]} The lab's own buttons for it. */
  tools = [];

  /**
   * @param {string} kind
   * @param {string} text
   */
  static of(kind, text) {
    const cell = new Cell();
    cell.dataset.kind = kind;
    cell.#first = text;
    return cell;
  }

  get isCode() {
    return (this.dataset.kind ?? "code") === "code";
  }

  get source() {
    return this.#editor?.state.doc.toString() ?? this.#first;
  }

  /** Whether the page has its output from the build, and no other. */
  get isAsBuilt() {
    return Boolean(this.#key) && this.source === this.#first && !this.hasAttribute("data-ran");
  }

  get #key() {
    const { place } = this.dataset;
    return place && editsKey() + place;
  }

  /** Its text as the reader last left it, in any tab. */
  get #stored() {
    const edit = this.#key && kept(this.#key)?.source;
    return typeof edit === "string" ? edit : this.#first;
  }

  /** @param {keyof typeof STATES} state */
  set state(state) {
    const isBusy = state === "starting" || state === "running";
    const wasStopping = !isBusy && this.querySelector('[data-action="stop"]:focus');
    clearTimeout(this.#slow);
    this.dataset.state = state;
    this.toggleAttribute("data-busy", isBusy);
    if (this.#status.textContent !== STATES[state]) this.#status.textContent = STATES[state];
    if (wasStopping) this.querySelector("button")?.focus();
  }

  async connectedCallback() {
    const session = sessionOf(/** @type {Element} */ (this.parentElement));
    this.#session = session;
    // Instant navigation has yet to clear the head, where CodeMirror puts its styles.
    await Promise.resolve();
    if (!this.isConnected) return;
    const run = () => this.hasAttribute("data-busy") || session.run(this);
    this.#editor = newEditor({
      text: this.#stored,
      isCode: this.isCode,
      label: this.isCode ? say("Python. Shift+Enter runs it.", "Python（Shift+Enterで実行）") : say("Text", "文章"),
      onChange: () => this.#changed(),
      onRun: this.isCode ? run : () => this.#finishText(),
    });
    const own = [
      button("run", say("Run", "実行"), run, "main"),
      button("stop", say("Stop", "停止"), () => session.stop(), ""),
      this.#status,
      // One that the reader began has nothing to go back to.
      ...(this.#first || this.#key ? [button("reset", say("Reset", "元に戻す"), () => this.#reset())] : []),
    ];
    const forText = [button("finish", say("Done", "完了"), () => this.#finishText(), ""), this.#status];
    const tools = make("div", "rb-cell-tools", ...(this.isCode ? own : forText), ...this.tools);
    this.replaceChildren(this.#editor.dom, tools, this.#warning);
    if (!this.isCode) this.#addText();
    window.addEventListener("storage", ({ key }) => key === this.#key && this.#follow(), {
      signal: this.#connection.signal,
    });
    this.toggleAttribute("data-edited", this.source !== this.#first);
    this.state = "idle";
    if (this.autofocus) this.#editor.focus();
  }

  #addText() {
    const edit = () => {
      this.toggleAttribute("data-editing", true);
      this.#editor?.focus();
    };
    this.#text.onclick = ({ target }) => {
      const isLink = target instanceof Element && target.closest("a[href]");
      if (!isLink && getSelection()?.isCollapsed) edit();
    };
    this.append(this.#text, iconButton("edit", "✎", say("Edit this text", "この文章を編集"), edit));
    this.#drawText();
    if (!this.source.trim()) this.toggleAttribute("data-editing", true);
  }

  #drawText() {
    if (this.dataset.kind === "markdown") this.#text.innerHTML = rendered(this.source);
    else this.#text.replaceChildren(make("pre", "", this.source));
  }

  #finishText() {
    this.#drawText();
    this.removeAttribute("data-editing");
    /** @type {HTMLElement | null} */ (this.querySelector('[data-action="edit"]'))?.focus();
  }

  /** Takes up another tab's edit, which this one's next key would otherwise write over. */
  #follow() {
    this.#isFollowing = true;
    this.#write(this.#stored);
    this.#isFollowing = false;
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#editor?.destroy();
    this.#output?.remove();
    const isLeft = this.parentElement !== null;
    isLeft || this.hasAttribute("data-busy") ? this.#session?.stop() : this.#session?.forget();
  }

  #changed() {
    const isEdited = this.source !== this.#first;
    this.querySelector('[data-action="undo"]')?.remove();
    this.toggleAttribute("data-edited", isEdited);
    if (this.dataset.state === "done") this.state = "idle";
    if (this.#isFollowing) return;
    const isKept = !this.#key || keep(this.#key, isEdited ? { source: this.source } : undefined) || !isEdited;
    this.#warning.textContent = isKept ? "" : NOT_KEPT;
    if (this.isCode && isEdited) this.#session?.warmUp();
    this.dispatchEvent(new Event("cell-changed", { bubbles: true }));
  }

  /** @param {string} text */
  #write(text) {
    this.#editor?.dispatch({ changes: { from: 0, to: this.#editor.state.doc.length, insert: text } });
  }

  #reset() {
    const { source } = this;
    this.#write(this.#first);
    this.#session?.forget();
    this.show(undefined);
    this.#replaceBuilt(false);
    this.state = "idle";
    this.querySelector("button")?.focus();
    // A phone has no key for taking it back.
    const undo = button("undo", say("Bring back my edit", "編集を復元する"), () => this.#write(source));
    if (source !== this.#first) this.#status.after(undo);
  }

  /** @param {MessagePort | undefined} port Brings its new output, if it has any. */
  show(port) {
    if (port && this.isConnected) {
      this.#output ??= new Output();
      if (!this.#output.frame.isConnected) this.append(this.#output.frame);
      this.#output.show(port);
    } else {
      this.#output?.remove();
      this.#output = undefined;
    }
    this.#replaceBuilt(true);
  }

  /** @param {boolean} isReplaced Whether what the build drew for it gives way. */
  #replaceBuilt(isReplaced) {
    this.toggleAttribute("data-ran", isReplaced);
    const parts = [...(this.parentElement?.children ?? [])];
    for (const built of parts.splice(parts.indexOf(this) + 1, Number(this.dataset.outputs ?? 0))) {
      built.toggleAttribute("data-replaced", isReplaced);
      if (isReplaced) built.dispatchEvent(new Event("cell-replaced"));
    }
  }

  /** @param {boolean} busy Whether Python is answering a form in its output. */
  setBusy(busy) {
    clearTimeout(this.#slow);
    const wasSlow = this.hasAttribute("data-slow-form");
    this.removeAttribute("data-slow-form");
    if (wasSlow) this.state = "done";
    if (!busy || this.hasAttribute("data-busy")) return;
    this.#slow = setTimeout(() => {
      this.toggleAttribute("data-slow-form", true);
      this.state = "running";
    }, SLOW_MILLISECONDS);
  }

  /**
   * The Python that ran it has ended.
   * @param {keyof typeof STATES} [ending] Why, if it was waiting for its turn.
   */
  orphan(ending) {
    const wasSlow = this.hasAttribute("data-slow-form");
    this.removeAttribute("data-slow-form");
    this.#output?.end();
    if (ending || wasSlow) this.state = ending ?? "stopped";
    else if (this.dataset.state === "done") this.state = this.#output ? "orphaned" : "idle";
  }
}

customElements.define("rule-cell", Cell);
