// <rule-whose>: says whose rules a page shows, and puts the table's notes and reworded rows on it.
// The notes are there when the page is first seen, and Python words the rows. The table's words are only ever text.

import { make } from "../kit/dom.js";
import { LiveElement } from "../runtime/live.js";
import { entriesOf, itemOf } from "./stored.js";

/** @typedef {{key: string, name: string, text: string, verdict: string, bears: [string, string] | null}} Row */

class Whose extends LiveElement {
  /** @type {(() => void)[]} Each takes one of the table's words off the page again. */
  #undo = [];
  /** @type {Record<string, string>} */
  #words = {};
  #name = "";
  /** @type {Row[]} */
  #rows = [];
  /** @type {unknown[]} The stored items that the page shows. */
  #followed = [];

  get isIdle() {
    return !document.querySelector("[data-reworded]") || (this.stored("reworded") === null && this.#rows.length === 0);
  }

  connectedCallback() {
    this.#words = JSON.parse(this.dataset.words ?? "{}");
    this.follow(() => {
      const keys = ["settings", "reworded", "house:notes", "house:tables", "house:calculators"];
      const items = keys.map((key) => itemOf(this.book, key));
      if (this.#followed.length > 0 && items.every((it, place) => it === this.#followed[place])) return;
      this.#followed = items;
      this.#draw();
    });
    // Until Python has answered, a table or a calculator here shows what the book's row would give.
    for (const it of this.#followed[1] ? document.querySelectorAll("rule-calculator, [data-reworded]") : []) {
      it.toggleAttribute("data-stale", true);
    }
    super.connectedCallback();
  }

  /** @param {import("../runtime/runtime.js").Reply} reply */
  shown({ data: { rows } }) {
    if (!this.isConnected) return;
    for (const it of document.querySelectorAll("[data-reworded]")) it.removeAttribute("data-stale");
    if (JSON.stringify(rows) === JSON.stringify(this.#rows)) return;
    this.#rows = rows;
    this.#draw();
  }

  #draw() {
    for (const undo of this.#undo.splice(0)) undo();
    const [settings, isOwn] = [itemOf(this.book, "settings"), this.#followed.some(Boolean)];
    this.#name = typeof settings?.name === "string" ? settings.name : "";
    const { book, named, unnamed } = this.#words;
    const whose = this.#name ? named.replace("#", () => this.#name) : isOwn ? unnamed : book;
    Object.assign(this.#link, { textContent: whose, title: whose });
    this.#reword();
    this.#annotate(entriesOf(this.book, "house:notes"));
    // main.html sets both before the first paint.
    document.documentElement.toggleAttribute("data-house", isOwn);
    document.documentElement.removeAttribute("data-house-due");
  }

  get #link() {
    return /** @type {HTMLAnchorElement} */ (this.firstElementChild);
  }

  /**
   * @param {string} anchor Where on the table's page it is edited.
   * @param {Node[]} body
   */
  #callOut(anchor, body) {
    const { label, edit } = this.#words;
    const title = make("span", "rb-label", this.#name ? `${label} · ${this.#name}` : label);
    const link = Object.assign(make("a", "", edit), { href: `${this.#link.href}#${anchor}` });
    const box = make("div", "admonition house", make("p", "admonition-title", title, link), ...body);
    this.#undo.push(() => box.remove());
    return box;
  }

  /** @param {{section?: unknown, text?: unknown}[]} notes */
  #annotate(notes) {
    const article = /** @type {HTMLElement} */ (this.closest("article"));
    /** @type {Map<Element, Node[]>} */
    const under = new Map();
    for (const { section, text } of notes) {
      const [page, id] = String(section).split("#");
      if (typeof text !== "string") continue;
      // A heading that has moved, or is in the whole book's page, lists the addresses that it answers to.
      const here = page === article.dataset.page && (id ? `:is(h2, h3, h4)#${CSS.escape(id)}` : "rule-stray");
      const heading = article.querySelector(`[data-section~="${CSS.escape(String(section))}"], ${here || ":not(*)"}`);
      if (heading) under.set(heading, [...(under.get(heading) ?? []), make("p", "rc-own-words", text)]);
    }
    for (const [heading, body] of under) heading.after(this.#callOut("notes", body));
  }

  #reword() {
    for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-reworded]"))) {
      const table = holder.dataset.reworded;
      for (const line of /** @type {NodeListOf<HTMLTableRowElement>} */ (holder.querySelectorAll("tbody tr"))) {
        const it = this.#rows.find(({ key }) => key === `${table}-${line.cells[0].textContent?.trim()}`);
        if (it) this.#rewordLine(line, it);
      }
      // Without a table, it stands where the text relies on the rows' effects.
      const bearing = table ? [] : this.#rows.filter(({ bears }) => bears);
      const lines = bearing.map(({ bears, verdict }) =>
        make("p", "", make("b", "", `${bears?.[0]}`), ` (${bears?.[1]}) `, verdict),
      );
      if (lines.length > 0) holder.append(this.#callOut(`row-${bearing[0].key}`, lines));
    }
  }

  /**
   * @param {HTMLTableRowElement} line
   * @param {Row} own
   */
  #rewordLine(line, { name, text, verdict }) {
    const cells = [...line.cells].slice(1);
    const before = cells.map((cell) => [...cell.childNodes]);
    const said = [text, " ", make("small", "", make("b", "", this.#words.label), " ", verdict)];
    const after = cells.length > 1 ? [[name], said] : [[make("b", "", name), " ", ...said]];
    for (const [place, words] of after.entries()) cells[place].replaceChildren(...words);
    line.toggleAttribute("data-own", true);
    this.#undo.push(() => {
      line.removeAttribute("data-own");
      for (const [place, cell] of cells.entries()) cell.replaceChildren(...before[place]);
    });
  }
}

customElements.define("rule-whose", Whose);
