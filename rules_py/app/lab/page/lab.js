// <rule-notebook>: the lab. A link, a file or a starting point opens as a new notebook, so nothing is written over, and
// that is kept from its first edit. A file is kept at once, as a reload could not bring it back.

import { make } from "../../kit/dom.js";
import { saveNotebook } from "../../kit/notebook.js";
import { lang, root, say } from "../../kit/site.js";
import { contentOf, isNotebook, keep, kept, NOT_KEPT, newNotebookKey, notebooks } from "../../storage/cells.js";
import { keep as keepInTab, recall } from "../../storage/notes.js";
import { button, iconButton, singly } from "./buttons.js";
import { Cell, sessionOf } from "./cell.js";

/** @typedef {import("../../storage/cells.js").Notebook} Notebook */
/** @typedef {{words: string, restore: () => void}} Removal */

const UNTITLED = say("Untitled", "無題");
const ARRIVED = say(
  "Nothing here has been run. Read the code, and run it if you wish: it cannot reach your saves or the network.",
  "コードはまだ実行していません。内容を読んでから実行してください。コードからは、保存データにもネットワークにもアクセスできません。",
);
const OPEN_HERE = `rulebook-notebook:${root.pathname}`;
const WHEN = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });

export class LabNotebook extends HTMLElement {
  /** Where the open notebook is stored, or nothing until it is. */
  #key = "";
  #name = "";
  #cells = make("div", "rb-lab-cells");
  #picker = Object.assign(document.createElement("select"), { ariaLabel: say("Notebook", "ノートブック") });
  #nameBox = Object.assign(document.createElement("input"), {
    ariaLabel: say("The notebook’s name", "ノートブックの名前"),
    enterKeyHint: "done",
    hidden: true,
  });
  #rename = button("rename", say("Rename", "名前を変更"), () => this.#showNameBox(true));
  #notice = Object.assign(make("div", "rb-lab-notice"), { role: "status" });
  #warning = Object.assign(make("p", "rc-error"), { role: "alert" });
  #discard = button(
    "delete",
    say("Delete", "削除"),
    singly(() => this.#delete()),
  );
  #adding = [
    button("add", say("+ Python", "＋コード"), () => this.#add("code"), ""),
    button("add-text", say("+ Text", "＋文章"), () => this.#add("markdown"), ""),
  ];
  /** @type {Removal[]} Those that can still be undone, the latest last. */
  #removals = [];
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
      make("div", "rb-lab-row rb-lab-picker", this.#picker, this.#nameBox, this.#rename, this.#discard),
    );
    this.append(this.#notice, this.#cells, this.#warning, make("div", "rb-lab-row", ...this.#adding, runAll));
    this.#picker.onchange = () => {
      const own = notebooks().find((it) => it.key === this.#picker.value);
      if (own) this.#begin(own, own.key);
    };
    this.#nameBox.maxLength = Number(this.dataset.mostName);
    this.#nameBox.oninput = () => {
      this.#name = this.#nameBox.value.trim();
      this.#store();
    };
    this.#nameBox.onblur = () => this.#showNameBox(false);
    // An input method's Enter, which only settles a word, has this code.
    this.#nameBox.onkeydown = ({ key, keyCode }) => {
      if (keyCode === 229 || (key !== "Enter" && key !== "Escape")) return;
      this.#showNameBox(false);
      this.#picker.focus();
      return false;
    };
    this.#cells.addEventListener("cell-changed", () => this.#store());
    window.addEventListener("storage", ({ key }) => this.#follow(key), { signal: this.#connection.signal });
    const own = notebooks();
    const last = own.find((it) => it.key === recall(OPEN_HERE)?.key) ?? own.at(0);
    if (!location.hash.startsWith("#code=")) return this.#open(last ?? this.#starters[0], last?.key);
    // A link's notebook is on its way, and is not to be confused with another meanwhile.
    this.#open({ name: "", cells: [] });
    // Instant navigation keeps the last page's place when no element has the fragment's id.
    scrollTo(0, 0);
  }

  disconnectedCallback() {
    this.#connection.abort();
  }

  /** @param {{opened?: Notebook, imported?: Notebook, file?: any}} data What the page's own Python has made of a link, a file or a button. */
  take({ opened, imported, file }) {
    if (file) saveNotebook(`${this.#name.replace(/[\\/:*?"<>|]/g, "") || "lab"}.ipynb`, file);
    if (imported) {
      this.#begin(imported, notebooks().find((it) => contentOf(it) === contentOf(imported))?.key);
      this.#store();
    } else if (opened) this.#open(opened);
    else return;
    this.#tell(
      ARRIVED,
      button("run-all", say("Run all", "すべて実行"), () => this.#runAll(), "main"),
    );
  }

  /** The reader has turned to another notebook, so a reload must not bring back the link's. @type {(it: Notebook, key?: string) => void} */
  #begin(notebook, key) {
    this.#forgetLink();
    this.#open(notebook, key);
    const first = this.#cells.firstElementChild;
    if (!key && first instanceof Cell) first.autofocus = !first.source;
  }

  /** @param {boolean} isShown In place of the list of notebooks. */
  #showNameBox(isShown) {
    [this.#nameBox.hidden, this.#picker.hidden] = [!isShown, isShown];
    if (!isShown) return;
    this.#nameBox.value = this.#name;
    this.#nameBox.focus();
    this.#nameBox.select();
  }

  #forgetLink() {
    if (location.hash.startsWith("#code=")) history.replaceState(history.state, "", location.pathname);
  }

  /** @param {Notebook} notebook */
  #open({ name, cells }, key = "") {
    sessionOf(this.#cells).stop();
    [this.#name, this.#key, this.#removals] = [name, key, []];
    this.#cells.replaceChildren(...cells.map(([kind, text]) => this.#newCell(kind, text)));
    this.#warning.textContent = "";
    this.#withdrawLink();
    this.#tell();
    this.#list();
  }

  /**
   * @param {string} kind
   * @param {string} text
   */
  #newCell(kind, text) {
    const cell = Cell.of(kind, text);
    cell.tools = [
      iconButton("raise", "↑", say("Move this cell up", "このセルを上へ移動"), () => this.#raise(cell)),
      iconButton(
        "remove",
        "✕",
        say("Remove this cell", "このセルを削除"),
        singly(() => this.#remove(cell)),
      ),
    ];
    return cell;
  }

  /** The link that was made holds the cells as they were then. */
  #withdrawLink() {
    this.querySelector("rule-lab .rc-shared")?.remove();
  }

  #list() {
    const own = notebooks().map((it) => new Option(`${it.name || UNTITLED} · ${WHEN.format(it.time)}`, it.key));
    const isListed = own.some((it) => it.value === this.#key);
    this.#picker.replaceChildren(...(isListed ? [] : [new Option(this.#name || UNTITLED, this.#key)]), ...own);
    this.#picker.value = this.#key;
    this.#discard.hidden = !isListed;
    if (isListed) keepInTab(OPEN_HERE, { key: this.#key });
    const isFull = this.#cells.children.length >= Number(this.dataset.most);
    for (const adding of this.#adding) adding.toggleAttribute("disabled", isFull);
  }

  #store() {
    this.#key ||= newNotebookKey();
    const isKept = keep(this.#key, { ...this.contents, time: Date.now() });
    this.#warning.textContent = isKept ? "" : NOT_KEPT;
    if (isKept) this.#forgetLink();
    this.#withdrawLink();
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
  #raise(cell) {
    if (!cell.previousElementSibling) return;
    // A cell that leaves the page ends its editor and its output, so the move is made with a new one.
    const moved = this.#newCell(cell.dataset.kind ?? "code", cell.source);
    moved.toggleAttribute("data-editing", !cell.isCode);
    cell.previousElementSibling.before(moved);
    cell.remove();
    this.#store();
    queueMicrotask(() => moved.tools[0].focus());
  }

  /** @param {Cell} cell */
  #remove(cell) {
    const [place, kind, text] = [[...this.#cells.children].indexOf(cell), cell.dataset.kind ?? "code", cell.source];
    cell.remove();
    this.#store();
    const restore = () => this.#cells.insertBefore(this.#newCell(kind, text), this.#cells.children[place] ?? null);
    this.#offerUndo([...this.#removals, { words: say("The cell was removed.", "セルを削除しました。"), restore }]);
  }

  #delete() {
    const [{ contents }, earlier] = [this, this.#removals];
    keep(this.#key, undefined);
    const [last] = notebooks();
    this.#open(last ?? this.#starters[0], last?.key);
    const name = contents.name || UNTITLED;
    const words = say(`“${name}” was deleted.`, `「${name}」を削除しました。`);
    this.#offerUndo([...earlier, { words, restore: () => this.#open(contents) }]);
  }

  /** @param {Removal[]} removals */
  #offerUndo(removals) {
    this.#removals = removals;
    const last = removals.at(-1);
    if (!last) return this.#tell();
    const undo = button("undo", say("Undo", "元に戻す"), () => {
      last.restore();
      this.#store();
      this.#offerUndo(removals.slice(0, -1));
    });
    this.#tell(last.words, undo);
    undo.focus({ preventScroll: true });
  }
}

customElements.define("rule-notebook", LabNotebook);
