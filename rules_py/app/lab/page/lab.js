// <rule-notebook>: the lab. A link, a file or a starting point opens as a new notebook, so nothing is written over, and
// that is kept from its first edit.

import { make } from "../../kit/dom.js";
import { saveNotebook } from "../../kit/notebook.js";
import { lang, say } from "../../kit/site.js";
import { button } from "./buttons.js";
import { Cell, sessionOf } from "./cell.js";
import { keep, kept, keyOf, keysFrom, NOT_KEPT } from "./kept.js";

/** @typedef {{name: string, cells: [kind: string, text: string][]}} Notebook */

const UNTITLED = say("Untitled", "無題");
const ARRIVED = say(
  "Nothing here has been run. Read the code, and run it if you wish: it cannot reach your saves or the network.",
  "コードはまだ実行していません。内容を読んでから実行してください。コードからは、保存データにもネットワークにもアクセスできません。",
);
const WHEN = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

/** @param {any} it */
const isNotebook = (it) =>
  typeof it?.name === "string" &&
  Number.isFinite(new Date(it.time).getTime()) &&
  Array.isArray(it.cells) &&
  it.cells.every((/** @type {any} */ cell) => typeof cell?.[0] === "string" && typeof cell[1] === "string");

/** @returns {(Notebook & {key: string, time: number})[]} The reader's own, the last to be changed first. */
const notebooks = () =>
  keysFrom(keyOf("lab", ""))
    .map((key) => ({ ...kept(key), key }))
    .filter(isNotebook)
    .sort((one, other) => other.time - one.time);

export class LabNotebook extends HTMLElement {
  /** Where the open notebook is stored, or nothing until it is. */
  #key = "";
  #name = "";
  #cells = make("div", "rb-lab-cells");
  #picker = Object.assign(document.createElement("select"), { ariaLabel: say("Notebook", "ノートブック") });
  #notice = Object.assign(make("div", "rb-lab-notice"), { role: "status" });
  #warning = Object.assign(make("p", "rc-error"), { role: "alert" });
  #discard = button("delete", say("Delete", "削除"), () => this.#delete());
  #adding = [
    button("add", say("+ Python", "＋コード"), () => this.#add("code"), ""),
    button("add-text", say("+ Text", "＋文章"), () => this.#add("markdown"), ""),
  ];
  #connection = new AbortController();

  /** @returns {Notebook[]} */
  get #starters() {
    return JSON.parse(this.dataset.starters ?? "[]");
  }

  /** @returns {Notebook} */
  get contents() {
    const cells = /** @type {Cell[]} */ ([...this.#cells.children]);
    return { name: this.#name, cells: cells.map((it) => [it.dataset.kind ?? "code", it.source]) };
  }

  connectedCallback() {
    const starters = this.#starters.map((it) => button("start", it.name, () => this.#begin(it), ""));
    const runAll = button("run-all", say("Run all", "すべて実行"), () => this.#runAll(), "");
    this.prepend(
      make("div", "rb-lab-row rb-lab-starters", make("span", "", say("Start from", "ひな形")), ...starters),
      make("div", "rb-lab-row rb-lab-picker", this.#picker, this.#discard),
    );
    this.append(this.#notice, this.#cells, this.#warning, make("div", "rb-lab-row", ...this.#adding, runAll));
    this.#picker.onchange = () => {
      const own = notebooks().find((it) => it.key === this.#picker.value);
      if (own) this.#begin(own, own.key);
    };
    this.#cells.addEventListener("cell-changed", () => this.#store());
    window.addEventListener("storage", ({ key }) => this.#follow(key), { signal: this.#connection.signal });
    const [last] = notebooks();
    // A link's notebook is on its way, and is not to be confused with another meanwhile.
    if (location.hash.startsWith("#code=")) this.#open({ name: "", cells: [] });
    else this.#open(last ?? this.#starters[0], last?.key);
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** @param {{opened?: Notebook, file?: any}} data What the page's own Python has made of a link, a file or a button. */
  take({ opened, file }) {
    if (file) saveNotebook(`${this.#name.replace(/[\\/:*?"<>|]/g, "") || "lab"}.ipynb`, file);
    if (!opened) return;
    this.#open(opened);
    this.#tell(
      ARRIVED,
      button("run-all", say("Run all", "すべて実行"), () => this.#runAll(), "main"),
    );
  }

  /** The reader has turned to another notebook, so a reload must not bring back the link's. @type {(it: Notebook, key?: string) => void} */
  #begin(notebook, key) {
    this.#forgetLink();
    this.#open(notebook, key);
  }

  #forgetLink() {
    if (location.hash.startsWith("#code=")) history.replaceState(history.state, "", location.pathname);
  }

  /** @param {Notebook} notebook */
  #open({ name, cells }, key = "") {
    sessionOf(this.#cells).stop();
    [this.#name, this.#key] = [name, key];
    this.#cells.replaceChildren(...cells.map(([kind, text]) => this.#newCell(kind, text)));
    this.#warning.textContent = "";
    this.#tell();
    this.#list();
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  #newCell(kind, text) {
    const cell = Cell.of(kind, text);
    const label = say("Remove this cell", "このセルを削除");
    cell.tools = [
      Object.assign(
        button("remove", "✕", () => this.#remove(cell)),
        { ariaLabel: label, title: label },
      ),
    ];
    return cell;
  }

  #list() {
    const own = notebooks().map((it) => new Option(`${it.name || UNTITLED} · ${WHEN.format(it.time)}`, it.key));
    const isListed = own.some((it) => it.value === this.#key);
    this.#picker.replaceChildren(...(isListed ? [] : [new Option(this.#name || UNTITLED, this.#key)]), ...own);
    this.#picker.value = this.#key;
    this.#discard.hidden = !isListed;
    const isFull = this.#cells.children.length >= Number(this.dataset.most);
    for (const adding of this.#adding) adding.toggleAttribute("disabled", isFull);
  }

  #store() {
    this.#key ||= keyOf("lab", crypto.getRandomValues(new Uint32Array(2)).join("-"));
    const isKept = keep(this.#key, { ...this.contents, time: Date.now() });
    this.#warning.textContent = isKept ? "" : NOT_KEPT;
    if (isKept) this.#forgetLink();
    this.#list();
  }

  /** Takes up another tab's change, which this one's next edit would otherwise undo. @param {string | null} key */
  #follow(key) {
    const theirs = key === this.#key && kept(key);
    isNotebook(theirs) ? this.#open(theirs, this.#key) : this.#list();
  }

  /** @param {(string | Node)[]} parts */
  #tell(...parts) {
    this.#notice.replaceChildren(...parts.map((it) => (typeof it === "string" ? make("p", "", it) : it)));
  }

  #runAll() {
    const session = sessionOf(this.#cells);
    if (this.#notice.firstChild?.textContent === ARRIVED) this.#tell();
    session.run(...session.cells.filter((it) => !it.hasAttribute("data-busy")));
  }

  /** @param {string} kind */
  #add(kind) {
    this.#cells.append(Object.assign(this.#newCell(kind, ""), { autofocus: true }));
    this.#list();
  }

  /** @param {Cell} cell */
  #remove(cell) {
    const [place, kind, text] = [[...this.#cells.children].indexOf(cell), cell.dataset.kind ?? "code", cell.source];
    cell.remove();
    this.#store();
    this.#offerUndo(say("The cell was removed.", "セルを削除しました。"), () => {
      this.#cells.insertBefore(this.#newCell(kind, text), this.#cells.children[place] ?? null);
    });
  }

  #delete() {
    const { contents } = this;
    keep(this.#key, undefined);
    const [last] = notebooks();
    this.#open(last ?? this.#starters[0], last?.key);
    const name = contents.name || UNTITLED;
    this.#offerUndo(say(`“${name}” was deleted.`, `「${name}」を削除しました。`), () => this.#open(contents));
  }

  /**
   * @param {string} words
   * @param {() => void} restore
   */
  #offerUndo(words, restore) {
    const undo = button("undo", say("Undo", "元に戻す"), () => {
      restore();
      this.#tell();
      this.#store();
    });
    this.#tell(words, undo);
    undo.focus({ preventScroll: true });
  }
}

customElements.define("rule-notebook", LabNotebook);
