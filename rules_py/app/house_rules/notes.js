// <rule-whose>: says whose rules a page shows, and puts the table's notes and reworded rows on it.
// It asks Python nothing, so that they are there when the page is first seen. The table's words are only ever text.

import { make } from "../kit/dom.js";
import { storage } from "../storage/storage.js";
import { entriesOf, itemOf } from "./stored.js";

const ITEMS = ["settings", "reworded", "house:notes", "house:tables"];

/**
 * @typedef {{title: string, name: string, text: string, kept: string, dropped: string | null}} Printed
 */

class Whose extends HTMLElement {
  /** @type {AbortController | undefined} */
  #connection;
  /** @type {(() => void)[]} Each takes one of the table's words off the page again. */
  #undo = [];
  /** @type {Record<string, string>} */
  #words = {};
  #name = "";

  connectedCallback() {
    this.#connection = new AbortController();
    const options = { signal: this.#connection.signal };
    const changed = (/** @type {any} */ { detail: { book, keys } }) =>
      book === this.dataset.store && ITEMS.some((key) => keys.includes(key)) && this.#follow();
    storage.addEventListener("change", changed, options);
    window.addEventListener("pageshow", ({ persisted }) => persisted && this.#follow(), options);
    this.#words = JSON.parse(this.dataset.words ?? "{}");
    this.#follow();
  }

  disconnectedCallback() {
    this.#connection?.abort();
  }

  #follow() {
    for (const undo of this.#undo.splice(0)) undo();
    const store = this.dataset.store ?? "";
    const settings = itemOf(store, "settings");
    const [rows, notes, tables] = ITEMS.slice(1).map((key) => entriesOf(store, key));
    const isOwn = Boolean(settings || rows.length || notes.length || tables.length);
    this.#name = typeof settings?.name === "string" ? settings.name : "";
    const { book, named, unnamed } = this.#words;
    const whose = this.#name ? named.replace("#", () => this.#name) : isOwn ? unnamed : book;
    Object.assign(this.#link, { textContent: whose, title: whose });
    this.#reword(rows);
    this.#annotate(notes);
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
      if (page !== article.dataset.page || typeof text !== "string") continue;
      const heading = article.querySelector(id ? `:is(h2, h3, h4)#${CSS.escape(id)}` : "rule-stray");
      if (heading) under.set(heading, [...(under.get(heading) ?? []), make("p", "rc-own-words", text)]);
    }
    for (const [heading, body] of under) heading.after(this.#callOut("notes", body));
  }

  /** @param {Record<string, unknown>[]} rows */
  #reword(rows) {
    /** @type {Record<string, Printed>} */
    const book = JSON.parse(this.dataset.rows ?? "{}");
    const own = rows.flatMap(({ table, row, name, text, applies }) => {
      const [key, printed] = [`${table}-${row}`, book[`${table}-${row}`]];
      if (!printed) return [];
      const verdict = (!applies && printed.dropped) || printed.kept;
      return [{ key, printed, name: String(name || printed.name), text: String(text || printed.text), verdict }];
    });
    // Until Python has answered, a calculator here shows what the book's row would give.
    for (const it of own.length > 0 ? document.querySelectorAll("rule-calculator") : [])
      it.toggleAttribute("data-stale", true);
    for (const holder of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-reworded]"))) {
      const table = holder.dataset.reworded;
      for (const line of /** @type {NodeListOf<HTMLTableRowElement>} */ (holder.querySelectorAll("tbody tr"))) {
        const it = own.find(({ key }) => key === `${table}-${line.cells[0].textContent?.trim()}`);
        if (it) this.#rewordLine(line, it);
      }
      // Without a table, it stands where the text relies on the rows' effects.
      const bearing = table ? [] : own.filter(({ printed }) => printed.dropped);
      const lines = bearing.map(({ printed, name, verdict }) => {
        const names = [...new Set([printed.name, name])].join(" → ");
        return make("p", "", make("b", "", names), ` (${printed.title}) `, verdict);
      });
      if (lines.length > 0) holder.append(this.#callOut(`row-${bearing[0].key}`, lines));
    }
  }

  /**
   * @param {HTMLTableRowElement} line
   * @param {{name: string, text: string, verdict: string}} own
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
